package dev.weft.bench;

import dev.weft.bench.Stack.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** The time of each case on each stack in each round, and the ratio of each round. */
public final class Results {
  /** What the rounds have measured of one case. */
  static final class Row {
    private final Map<Stack, List<Double>> nanos = new HashMap<>();
    private final List<Double> ratios = new ArrayList<>();

    OptionalDouble nanos(Stack stack) {
      List<Double> rounds = nanos.get(stack);
      return rounds == null ? OptionalDouble.empty() : OptionalDouble.of(median(rounds));
    }

    boolean hasRatio() {
      return !ratios.isEmpty();
    }

    double ratio() {
      return median(ratios);
    }

    double lowest() {
      return Collections.min(ratios);
    }

    double highest() {
      return Collections.max(ratios);
    }

    private void add(Stack stack, double time) {
      nanos.computeIfAbsent(stack, _ -> new ArrayList<>()).add(time);
    }
  }

  private final Map<Case, Row> rows = new LinkedHashMap<>();
  private final List<Stack> stacks;

  /** The first stack is the subject. */
  Results(List<Stack> stacks) {
    this.stacks = stacks;
  }

  /**
   * Adds a round: each stack's time in each of its turns. A ratio is taken between turns that
   * followed each other, and the round's is the median of those against its fastest rival.
   */
  void add(Case measured, Map<Stack, List<Double>> turns) {
    Row row = rows.computeIfAbsent(measured, _ -> new Row());
    turns.forEach((stack, times) -> row.add(stack, median(times)));
    List<Double> own = turns.getOrDefault(stacks.getFirst(), List.of());
    turns.entrySet().stream()
        .filter(entry -> entry.getKey().role() == Role.RIVAL)
        .mapToDouble(entry -> medianRatio(own, entry.getValue()))
        .max()
        .ifPresent(row.ratios::add);
  }

  /** Adds a round of a case that compares a stack's early time with its own last. */
  void addEarly(Case measured, Stack stack, double early, double last) {
    Row row = rows.computeIfAbsent(measured, _ -> new Row());
    row.add(stack, early);
    if (stack.role() == Role.SUBJECT) {
      row.ratios.add(early / last);
    }
  }

  /** The lines of a Markdown table that also reads well in a terminal. */
  public List<String> table() {
    return Table.of(stacks, rows);
  }

  /** The ratios to the fastest rival, as an SVG picture. */
  public String chart() {
    Map<Case, Row> compared = new LinkedHashMap<>(rows);
    compared.keySet().removeIf(it -> it.shape() == Shape.FRESH);
    return Chart.of(compared);
  }

  private static double medianRatio(List<Double> own, List<Double> rival) {
    return median(IntStream.range(0, own.size()).mapToObj(i -> own.get(i) / rival.get(i)).toList());
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}

package dev.weft.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The time of each case on each stack in each round, and the table that sums them up. */
final class Results {
  private final Map<Case, Map<String, List<Double>>> nanos = new LinkedHashMap<>();
  private final List<String> stacks;
  private final String rival;

  /**
   * The first stack is compared with the fastest of the others, which the heading calls the rival.
   */
  Results(List<String> stacks, String rival) {
    this.stacks = stacks;
    this.rival = rival;
  }

  /** Adds the next round's time. */
  synchronized void add(Case measured, String stack, double time) {
    nanos
        .computeIfAbsent(measured, _ -> new LinkedHashMap<>())
        .computeIfAbsent(stack, _ -> new ArrayList<>())
        .add(time);
  }

  /** The lines of a Markdown table that also reads well in a terminal. */
  List<String> table() {
    List<String> heading = new ArrayList<>(List.of("Case"));
    heading.addAll(stacks);
    if (stacks.size() > 1) {
      heading.addAll(List.of("Time over " + rival, "Lowest to highest"));
    }
    List<List<String>> rows = new ArrayList<>(List.of(heading));
    nanos.forEach(
        (measured, times) -> rows.add(row(measured, stacks.stream().map(times::get).toList())));
    return align(rows);
  }

  private static List<String> row(Case measured, List<List<Double>> times) {
    List<String> row = new ArrayList<>(List.of(measured.label()));
    times.forEach(rounds -> row.add(measured.format(median(rounds))));
    if (times.size() > 1) {
      // A ratio is taken within a round, whose runs saw much the same machine.
      List<Double> ratios = new ArrayList<>();
      for (int round = 0; round < times.getFirst().size(); round++) {
        double fastest = Double.MAX_VALUE;
        for (List<Double> other : times.subList(1, times.size())) {
          fastest = Math.min(fastest, other.get(round));
        }
        ratios.add(times.getFirst().get(round) / fastest);
      }
      row.add(String.format(Locale.ROOT, "%.2f", median(ratios)));
      row.add(
          String.format(
              Locale.ROOT, "%.2f to %.2f", Collections.min(ratios), Collections.max(ratios)));
    }
    return row;
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  private static List<String> align(List<List<String>> rows) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder("|");
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        line.append(' ').append(column == 0 ? cell + padding : padding + cell).append(" |");
      }
      lines.add(line.toString());
    }
    StringBuilder rule = new StringBuilder("|");
    for (int column = 0; column < widths.length; column++) {
      rule.append("-".repeat(widths[column] + 1)).append(column == 0 ? "-|" : ":|");
    }
    lines.add(1, rule.toString());
    return lines;
  }
}

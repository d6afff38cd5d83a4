package dev.weft.selftest.rank;

import dev.weft.selftest.trial.Sizes;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The results: a row for each scenario, and then the story of each failure. */
final class Table {
  private static final String ROW = "%-15s %-18s %-18s %s";
  private static final int MOST_PROBLEMS_SHOWN = 8;

  private final Map<String, Map<Sizes, Tally>> rows = new LinkedHashMap<>();
  private final int repeats;

  Table(List<String> scenarios, int repeats) {
    this.repeats = repeats;

    scenarios.forEach(scenario -> rows.put(scenario, new EnumMap<>(Sizes.class)));
  }

  Tally tally(String scenario, long seed) {
    return tally(scenario, Sizes.of(seed));
  }

  private Tally tally(String scenario, Sizes sizes) {
    return Objects.requireNonNull(rows.get(scenario)).computeIfAbsent(sizes, _ -> new Tally());
  }

  /** Whether every run took place and passed. */
  boolean passed() {
    return rows.keySet().stream()
        .allMatch(it -> passed(it, Sizes.DEFAULT) && passed(it, Sizes.SMALLEST));
  }

  private boolean passed(String scenario, Sizes sizes) {
    return tally(scenario, sizes).passed() == repeats;
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    List<String> stories = new ArrayList<>();
    lines.add(ROW.formatted("scenario", "transport", "default sizes", "smallest sizes"));
    for (String scenario : rows.keySet()) {
      Set<String> transports = new TreeSet<>();
      for (Sizes sizes : Sizes.values()) {
        transports.addAll(tally(scenario, sizes).transports());
        tell(scenario, sizes, stories);
      }
      lines.add(
          ROW.formatted(
              scenario,
              transports.isEmpty() ? "-" : String.join(",", transports),
              cell(tally(scenario, Sizes.DEFAULT)),
              cell(tally(scenario, Sizes.SMALLEST))));
    }
    lines.addAll(stories);
    return lines;
  }

  private String cell(Tally tally) {
    String verdict = tally.hasFailed() ? "FAIL" : tally.passed() == repeats ? "pass" : "only";
    return verdict + " " + tally.passed() + "/" + repeats;
  }

  private void tell(String scenario, Sizes sizes, List<String> stories) {
    Tally tally = tally(scenario, sizes);
    if (!tally.hasFailed()) {
      return;
    }
    stories.add("");
    stories.add(
        "%s failed with the %s sizes and --seed %d:"
            .formatted(scenario, sizes.word(), tally.lastSeed()));
    List<String> problems = tally.problems();
    problems.stream().limit(MOST_PROBLEMS_SHOWN).forEach(problem -> stories.add("  " + problem));
    if (problems.size() > MOST_PROBLEMS_SHOWN) {
      stories.add("  and " + (problems.size() - MOST_PROBLEMS_SHOWN) + " more");
    }
  }
}

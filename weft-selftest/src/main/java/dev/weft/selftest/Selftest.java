package dev.weft.selftest;

import dev.weft.selftest.rank.Main;
import dev.weft.selftest.scenario.Scenario;
import dev.weft.selftest.trial.Sizes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A run of the selftest, in one job. Rank 0 prints the table, and has status 1 if anything failed.
 *
 * @param repeats how often each scenario runs with each set of sizes
 * @param firstSeed that of each scenario's first run; the others count up from it. Rank 0's counts.
 */
public record Selftest(List<String> scenarios, int repeats, long firstSeed) {
  /** The class that the ranks run. */
  public static final String RANK_CLASS = "dev.weft.selftest.rank.Main";

  public static List<String> allScenarios() {
    return Arrays.stream(Scenario.values()).map(Scenario::word).toList();
  }

  /** The arguments of {@link #RANK_CLASS}. */
  public List<String> arguments() {
    long runs = (long) repeats * Sizes.values().length;
    List<String> arguments =
        new ArrayList<>(List.of(Main.TABLE, Long.toString(firstSeed), Long.toString(runs)));
    arguments.addAll(scenarios);
    return arguments;
  }

  /** Takes part as one rank of the job that started this process, and returns its exit status. */
  public int runAsRank() throws IOException, InterruptedException {
    return Main.run(arguments());
  }
}

package dev.weft.selftest;

import dev.weft.selftest.scenario.Scenario;
import dev.weft.selftest.trial.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A run of the selftest, in one job.
 *
 * @param repeats how often each scenario runs with each set of sizes
 * @param firstSeed that of each scenario's first run; the others count up from it
 */
public record Selftest(List<String> scenarios, int repeats, long firstSeed) {
  /** The class that the ranks run. */
  public static final String RANK_CLASS = "dev.weft.selftest.rank.Main";

  public static List<String> allScenarios() {
    return Arrays.stream(Scenario.values()).map(Scenario::word).toList();
  }

  /**
   * Runs the scenarios.
   *
   * @param job runs {@link #RANK_CLASS} with some arguments, and returns the exit status
   */
  public Table run(ToIntFunction<List<String>> job) throws IOException {
    Path journal = Files.createTempFile("weft-selftest", ".journal");
    // Ctrl-C ends the launcher without unwinding this thread.
    journal.toFile().deleteOnExit();
    long runs = (long) repeats * Sizes.values().length;
    List<String> arguments =
        new ArrayList<>(
            List.of(journal.toString(), "go-on", Long.toString(firstSeed), Long.toString(runs)));
    arguments.addAll(scenarios);
    Table table = new Table(scenarios, repeats, job.applyAsInt(arguments));
    try (Stream<String> lines = Files.lines(journal)) {
      lines.forEach(line -> Journal.read(line, table));
    }
    return table;
  }
}

package dev.weft.selftest.rank;

import dev.weft.selftest.trial.Outcome;
import java.util.List;
import java.util.function.Consumer;

/**
 * What rank 0 tells the table or {@code dev/soak}. Each run is announced before it starts, so that
 * its seed outlives a crash.
 *
 * <pre>
 *  start   SCENARIO SEED
 *  pass    SCENARIO SEED MICROSECONDS TRANSPORTS
 *  problem SCENARIO SEED TEXT
 * </pre>
 */
final class Journal {
  private final Consumer<String> lines;

  Journal(Consumer<String> lines) {
    this.lines = lines;
  }

  void start(String scenario, long seed) {
    lines.accept("start " + scenario + " " + seed);
  }

  void end(String scenario, long seed, Outcome outcome, long nanos) {
    String run = scenario + " " + seed + " ";
    if (outcome.passed()) {
      lines.accept("pass " + run + nanos / 1000 + " " + String.join(",", outcome.transports()));
    }
    for (String problem : outcome.problems()) {
      lines.accept("problem " + run + problem);
    }
  }

  /** Enters one line of a journal in the table. */
  static void read(String line, Table table) {
    String[] words = line.split(" ", 4);
    long seed = Long.parseLong(words[2]);
    Tally tally = table.tally(words[1], seed);
    switch (words[0]) {
      case "start" -> tally.onStart(seed);
      case "pass" -> tally.onPass(List.of(words[3].split(" ", 2)[1].split(",", -1)));
      case "problem" -> tally.onProblem(words[3]);
      default -> throw new IllegalArgumentException("not a line of a journal: " + line);
    }
  }
}

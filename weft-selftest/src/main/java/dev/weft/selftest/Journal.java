package dev.weft.selftest;

import dev.weft.selftest.trial.Outcome;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/**
 * What rank 0 tells the launcher and {@code dev/soak}. Each run is announced before it starts, so
 * that its seed outlives a crash.
 *
 * <pre>
 *  start   SCENARIO SEED
 *  pass    SCENARIO SEED MICROSECONDS TRANSPORTS
 *  problem SCENARIO SEED TEXT
 * </pre>
 */
public final class Journal {
  private final Writer file;

  public Journal(Writer file) {
    this.file = file;
  }

  public void start(String scenario, long seed) throws IOException {
    file.write("start " + scenario + " " + seed + "\n");
    file.flush();
  }

  public void end(String scenario, long seed, Outcome outcome, long nanos) throws IOException {
    String run = scenario + " " + seed + " ";
    if (outcome.passed()) {
      file.write(
          "pass " + run + nanos / 1000 + " " + String.join(",", outcome.transports()) + "\n");
    }
    for (String problem : outcome.problems()) {
      file.write("problem " + run + problem + "\n");
    }
    file.flush();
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

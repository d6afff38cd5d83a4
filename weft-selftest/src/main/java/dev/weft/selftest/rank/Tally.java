package dev.weft.selftest.rank;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** How one scenario has fared with one set of sizes. Nothing is run after a failure. */
final class Tally {
  private final Set<String> transports = new TreeSet<>();
  private final List<String> problems = new ArrayList<>();
  private int started;
  private int passed;
  private long lastSeed;

  void onStart(long seed) {
    started++;
    lastSeed = seed;
  }

  void onPass(List<String> over) {
    passed++;
    transports.addAll(over);
  }

  void onProblem(String problem) {
    problems.add(problem);
  }

  int passed() {
    return passed;
  }

  boolean hasFailed() {
    return started > passed;
  }

  long lastSeed() {
    return lastSeed;
  }

  Set<String> transports() {
    return transports;
  }

  List<String> problems() {
    return problems.isEmpty() ? List.of("the job ended during this run") : problems;
  }
}

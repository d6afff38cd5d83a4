package dev.weft.selftest.scenario;

import java.util.SplittableRandom;

/** Lengths of messages, most of them at or next to a place where the protocol changes. */
final class Lengths {
  /** Above the eager limit of every transport. */
  static final int LARGE = 64 * 1024 + 1;

  /**
   * A slot's own room, the smallest inbox, in-place writes, and the eager limits of shm and tcp.
   */
  private static final int[] EDGES = {1, 32, 256, 1024, 8 * 1024, 16 * 1024, 64 * 1024};

  private static final int SMALL_EDGES = 4;

  private Lengths() {}

  static int small(SplittableRandom dice) {
    return near(EDGES[dice.nextInt(SMALL_EDGES)], dice);
  }

  static int any(SplittableRandom dice) {
    return near(EDGES[dice.nextInt(EDGES.length)], dice);
  }

  private static int near(int edge, SplittableRandom dice) {
    return dice.nextInt(4) == 0 ? dice.nextInt(2 * edge) : edge + dice.nextInt(-1, 2);
  }
}

package dev.weft.mpi.schedule;

/**
 * The binomial tree over ranks counted from its root. A rank's subtree is the ranks that follow it,
 * up to its lowest set bit: of 8 ranks, rank 4 heads 4 to 7, and rank 6 heads 6 and 7.
 */
final class Trees {
  private Trees() {}

  /** The distance to the parent. The children are at each smaller power of two. */
  static int span(int relative, int ranks) {
    return relative == 0 ? Integer.highestOneBit(ranks) * 2 : Integer.lowestOneBit(relative);
  }

  /** The number of ranks in a subtree. */
  static int size(int relative, int ranks) {
    return Math.min(span(relative, ranks), ranks - relative);
  }
}

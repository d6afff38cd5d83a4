package dev.weft.mpi.schedule;

import java.util.Arrays;

/**
 * One rank's part in a collective. Sends and receives only start; {@link #await} ends a round by
 * waiting for them all. Steps name memory by <em>place</em>: an area plus an offset in bytes, such
 * as {@code OUTPUT + 64}. A schedule is reused, so building one allocates nothing.
 */
public final class Schedule {
  private static final int AREA_SHIFT = 60;

  public static final long INPUT = 0;
  public static final long OUTPUT = 1L << AREA_SHIFT;
  public static final long SCRATCH = 2L << AREA_SHIFT;

  // What a step does.
  public static final int SEND = 0;
  public static final int RECEIVE = 1;
  public static final int AWAIT = 2;
  public static final int COPY = 3;
  public static final int REDUCE = 4;

  private static final int WORDS_A_STEP = 5;

  private long[] words = new long[16 * WORDS_A_STEP];
  private int steps;
  private long scratchBytes;

  public void clear() {
    steps = 0;
    scratchBytes = 0;
  }

  /** Sets scratch memory aside, and returns its place. */
  long scratch(long length) {
    long place = SCRATCH + scratchBytes;
    scratchBytes += length;
    return place;
  }

  void send(int rank, long from, long length) {
    add(SEND, from, rank, 0, length);
  }

  void receive(int rank, long to, long length) {
    add(RECEIVE, 0, rank, to, length);
  }

  void await() {
    add(AWAIT, 0, 0, 0, 0);
  }

  void copy(long from, long to, long length) {
    if (from != to) {
      add(COPY, from, 0, to, length);
    }
  }

  /** The left operand must be the one that comes from the lower ranks. */
  void reduce(long left, long right, long to, long length) {
    add(REDUCE, left, right, to, length);
  }

  private void add(int action, long from, long other, long to, long length) {
    int at = steps++ * WORDS_A_STEP;
    if (at == words.length) {
      words = Arrays.copyOf(words, at * 2);
    }
    words[at] = action;
    words[at + 1] = from;
    words[at + 2] = other;
    words[at + 3] = to;
    words[at + 4] = length;
  }

  public int steps() {
    return steps;
  }

  public long scratchBytes() {
    return scratchBytes;
  }

  public int action(int step) {
    return (int) words[step * WORDS_A_STEP];
  }

  /** The place that a step reads: for a reduction, the left operand. */
  public long from(int step) {
    return words[step * WORDS_A_STEP + 1];
  }

  /** The rank at the other end of a send or a receive. */
  public int rank(int step) {
    return (int) words[step * WORDS_A_STEP + 2];
  }

  /** The place of a reduction's right operand. */
  public long right(int step) {
    return words[step * WORDS_A_STEP + 2];
  }

  /** The place that a step writes. */
  public long to(int step) {
    return words[step * WORDS_A_STEP + 3];
  }

  public long length(int step) {
    return words[step * WORDS_A_STEP + 4];
  }

  /** {@link #INPUT}, {@link #OUTPUT} or {@link #SCRATCH}. */
  public static long area(long place) {
    return place - offset(place);
  }

  public static long offset(long place) {
    return place & ((1L << AREA_SHIFT) - 1);
  }
}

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

  /** A send that is no longer than the last message received, which may have been short. */
  public static final int RELAY = 5;

  /** The most peers that a rank deals with in one round, which bounds the operations under way. */
  private static final int PEERS_A_ROUND = 32;

  private static final Method[] METHODS = Method.values();

  private static final int WORDS_A_STEP = 5;

  private long[] words = new long[16 * WORDS_A_STEP];
  private int steps;
  private long scratchBytes;

  private final Partition partition = new Partition();
  private Method method = Method.PLAIN;
  private long unit = 1;
  private boolean commutative;
  private boolean exact;

  public void clear() {
    steps = 0;
    scratchBytes = 0;
    unit = 1;
    exact = false;
  }

  /**
   * Says that the collective combines data.
   *
   * @param unit the bytes between which the data may be split
   */
  public void combining(long unit, boolean commutative) {
    this.unit = unit;
    this.commutative = commutative;
    demandExactLengths();
  }

  long unit() {
    return unit;
  }

  boolean isCommutative() {
    return commutative;
  }

  /** Names the method of the messages from here on. */
  void use(Method method) {
    if (this.method != method) {
      this.method = method;
    }
  }

  void demandExactLengths() {
    exact = true;
  }

  /**
   * Nearly equal pieces of whole units. They hold until the next call of this or {@link #blocks}.
   */
  Partition split(long length, int count) {
    return partition.cut(length, Math.ceilDiv(length / unit, count) * unit);
  }

  Partition blocks(int count, long block) {
    return partition.cut(count * block, block);
  }

  /** Copies the input to scratch memory before anything else happens, and returns its place. */
  public long stashInput(long length) {
    long place = scratch(length);
    copy(INPUT, place, length);
    return place;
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

  void relay(int rank, long from, long length) {
    add(RELAY, from, rank, 0, length);
  }

  /** Hands data from one rank of a team to another, and is nothing to the rest. */
  void pass(Team team, int sender, long from, int receiver, long to, long length) {
    if (sender != receiver && (team.rank == sender || team.rank == receiver)) {
      use(Method.PLAIN);
      if (team.rank == sender) {
        send(team.member(receiver), from, length);
      } else {
        receive(team.member(sender), to, length);
      }
      await();
    }
  }

  void await() {
    add(AWAIT, 0, 0, 0, 0);
  }

  /** Ends the round if it has dealt with as many peers as one should. */
  void awaitFullRound(int peers) {
    if (peers % PEERS_A_ROUND == 0) {
      await();
    }
  }

  /** Copies a rank's block to where it is wanted, unless it is to stay in the input. */
  void deliver(long from, long to, long length) {
    if (area(to) != INPUT) {
      copy(from, to, length);
    }
  }

  void copy(long from, long to, long length) {
    if (from != to && length > 0) {
      add(COPY, from, 0, to, length);
    }
  }

  /** The left operand must be the one that comes from the lower ranks. */
  void reduce(long left, long right, long to, long length) {
    add(REDUCE, left, right, to, length);
  }

  @SuppressWarnings("EnumOrdinal")
  private void add(int action, long from, long other, long to, long length) {
    int at = steps++ * WORDS_A_STEP;
    if (at == words.length) {
      words = Arrays.copyOf(words, at * 2);
    }
    words[at] = action | (long) method.ordinal() << 32;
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

  /** The method of a send or a receive. */
  public Method method(int step) {
    return METHODS[(int) (words[step * WORDS_A_STEP] >> 32)];
  }

  /** Whether a receive would put data in the wrong place if its message were short. */
  public boolean needsExactLength(int step) {
    return exact || method(step) != Method.PLAIN;
  }

  /** The place that a step reads: for a reduction, the left operand. */
  public long from(int step) {
    return words[step * WORDS_A_STEP + 1];
  }

  /** The member at the other end of a send or a receive. */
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

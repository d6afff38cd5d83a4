package dev.weft.mpi.schedule;

import org.jspecify.annotations.Nullable;

/** The algorithms in which every rank has a block of its own for each of some others. */
public final class Swaps {
  /** Up to this length, passing a block on several times costs less than a message of its own. */
  static final long SMALL_BYTES = 256;

  private static final int FEW_RANKS = 8;

  private Swaps() {}

  static boolean suitBundles(Team team, long block) {
    return team.size > FEW_RANKS && block <= SMALL_BYTES;
  }

  /**
   * At step k each rank sends to the one k ahead and receives from the one k behind, so that no
   * rank is everyone's first target. Of 4 ranks, rank 1 sends to 2, 3, 0 and hears from 0, 3, 2.
   * Where the other side is another team, the ring is as long as the larger of the two.
   */
  @SuppressWarnings("ReferenceEquality")
  static void pairwise(
      Schedule schedule,
      Team team,
      Team others,
      long from,
      Partition sent,
      long to,
      Partition received) {
    schedule.use(Method.PLAIN);
    int rank = team.rank;
    if (team == others) {
      schedule.copy(from + sent.start(rank), to + received.start(rank), sent.length(rank));
    }
    int ring = Math.max(team.size, others.size);
    for (int step = team == others ? 1 : 0; step < ring; step++) {
      int ahead = (rank + step) % ring;
      int behind = (rank - step + ring) % ring;
      if (ahead < others.size) {
        schedule.send(others.member(ahead), from + sent.start(ahead), sent.length(ahead));
      }
      if (behind < others.size) {
        schedule.receive(
            others.member(behind), to + received.start(behind), received.length(behind));
      }
      schedule.awaitFullRound(step + 1);
    }
    schedule.await();
  }

  /**
   * Bruck's algorithm for small, equal blocks. A block that must go 5 ranks ahead goes 1 ahead in
   * the first round and 4 in the third, each time in one message with all that go that way.
   */
  static void inBundles(Schedule schedule, Team team, long from, long to, long block) {
    schedule.use(Method.BUNDLES);
    int size = team.size;
    long byDistance = schedule.scratch(size * block);
    long outgoing = schedule.scratch(size / 2 * block);
    long incoming = schedule.scratch(size / 2 * block);
    long tail = (size - team.rank) * block;
    schedule.copy(from + team.rank * block, byDistance, tail);
    schedule.copy(from, byDistance + tail, team.rank * block);
    for (int bit = 1; bit < size; bit *= 2) {
      long length = 0;
      for (int first = bit; first < size; first += 2 * bit) {
        long run = Math.min(bit, size - first) * block;
        schedule.copy(byDistance + first * block, outgoing + length, run);
        length += run;
      }
      schedule.send(team.member(team.ahead(bit)), outgoing, length);
      schedule.receive(team.member(team.behind(bit)), incoming, length);
      schedule.await();
      for (int first = bit, runs = 0; first < size; first += 2 * bit, runs++) {
        schedule.copy(
            incoming + block * runs * bit,
            byDistance + first * block,
            Math.min(bit, size - first) * block);
      }
    }
    for (int distance = 0; distance < size; distance++) {
      schedule.copy(byDistance + distance * block, to + team.behind(distance) * block, block);
    }
  }

  /**
   * One round with all of a rank's neighbours. A negative one is nobody.
   *
   * @param inPairs whether they are a grid's, two for each dimension. What is sent downwards then
   *     arrives from above, even in a ring so short that both neighbours are one rank.
   * @param sent null to send all of the input to each
   */
  public static void withNeighbors(
      Schedule schedule,
      int[] destinations,
      int[] sources,
      boolean inPairs,
      long from,
      long length,
      @Nullable Partition sent,
      Partition received) {
    schedule.use(Method.PLAIN);
    for (int i = 0; i < destinations.length; i++) {
      if (destinations[i] >= 0) {
        schedule.send(
            destinations[i],
            sent == null ? from : from + sent.start(i),
            sent == null ? length : sent.length(i));
      }
    }
    for (int turn = 0; turn < sources.length; turn++) {
      int i = inPairs ? turn ^ 1 : turn;
      if (sources[i] >= 0) {
        schedule.receive(sources[i], Schedule.OUTPUT + received.start(i), received.length(i));
      }
    }
    schedule.await();
  }
}

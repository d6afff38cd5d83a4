package dev.weft.mpi.schedule;

/**
 * For ranks that take turns on one host's cores. There a round costs each rank a turn, which is
 * dearer than many messages. So small data goes to rank 0, the hub, and comes back combined.
 */
final class CrowdPlans extends Plans {
  /** Fewer ranks need two rounds at most, as a hub does. */
  private static final int FEWEST_RANKS = 5;

  /** More may be only slightly crowded, on many cores that would all wait for the hub. */
  private static final int MOST_RANKS = 32;

  private static final long SMALL_BYTES = 4096;
  private static final int HUB = 0;

  CrowdPlans(int size, int rank) {
    super(Team.range(0, size, rank));
  }

  static boolean suit(int size) {
    return size >= FEWEST_RANKS && size <= MOST_RANKS;
  }

  @Override
  public boolean onlyDoubles() {
    return false;
  }

  @Override
  public void barrier(Schedule schedule) {
    checkIn(schedule, Method.PLAIN);
    handOut(schedule, Schedule.OUTPUT, 0);
  }

  /**
   * Groups the operands as recursive doubling does, so that crowding changes no bit. Of 6 ranks,
   * the hub works out ((0 + 1) + (2 + 3)) + (4 + 5).
   */
  @Override
  public void allReduce(Schedule schedule, long own, long result, long length) {
    if (length > SMALL_BYTES) {
      // The hub hears from all at any length, and so finds out if their counts disagree.
      checkIn(schedule, Method.BYPASS);
      super.allReduce(schedule, own, result, length);
      return;
    }
    schedule.use(Method.PLAIN);
    long all = schedule.scratch(team.rank == HUB ? team.size * length : 0);
    collect(schedule, own, all, length);
    if (team.rank == HUB) {
      schedule.copy(own, all, length);
      int members = Integer.highestOneBit(team.size);
      int pairs = team.size - members;
      for (int pair = 0; pair < pairs; pair++) {
        long first = all + 2L * pair * length;
        schedule.reduce(first, first + length, first, length);
      }
      for (int distance = 1; distance < members; distance *= 2) {
        for (int member = 0; member < members; member += 2 * distance) {
          long left = all + firstRankOf(member, pairs) * length;
          long right = all + firstRankOf(member + distance, pairs) * length;
          schedule.reduce(left, right, 2 * distance == members ? result : left, length);
        }
      }
    }
    handOut(schedule, result, length);
  }

  /** The first members stand for two ranks each. */
  private static int firstRankOf(int member, int pairs) {
    return member + Math.min(member, pairs);
  }

  private void checkIn(Schedule schedule, Method method) {
    schedule.use(method);
    collect(schedule, Schedule.INPUT, Schedule.OUTPUT, 0);
  }

  /** Brings each other rank's data to its place in a row at the hub. */
  private void collect(Schedule schedule, long own, long row, long length) {
    if (team.rank == HUB) {
      for (int rank = 1; rank < team.size; rank++) {
        schedule.receive(rank, row + rank * length, length);
      }
    } else {
      schedule.send(HUB, own, length);
    }
    schedule.await();
  }

  private void handOut(Schedule schedule, long place, long length) {
    if (team.rank == HUB) {
      for (int rank = 1; rank < team.size; rank++) {
        schedule.send(rank, place, length);
      }
    } else {
      schedule.receive(HUB, place, length);
    }
    schedule.await();
  }
}

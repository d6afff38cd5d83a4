package dev.weft.mpi.schedule;

/** The algorithms that give each rank the combination of the ranks up to it, or before it. */
final class Scans {
  private static final long SEGMENT_BYTES = 32 * 1024;
  private static final int MOST_SEGMENTS = 4096;

  private Scans() {}

  /** An exclusive scan leaves the result of rank 0 as it is. */
  static void scan(
      Schedule schedule, Team team, long own, long result, long length, boolean exclusive) {
    if (Reductions.suitsPieces(team, length)) {
      alongChain(schedule, team, own, result, length, exclusive);
    } else {
      doubleUp(schedule, team, own, result, length, exclusive);
    }
  }

  /**
   * Each round doubles the run of ranks, ending at its own, that a rank has combined. Rank 5 puts 4
   * before its own, then 2-3 from rank 3, then 0-1 from rank 1.
   */
  private static void doubleUp(
      Schedule schedule, Team team, long own, long result, long length, boolean exclusive) {
    schedule.use(Method.PLAIN);
    long incoming = schedule.scratch(length);
    long run = exclusive ? schedule.scratch(length) : result;
    schedule.copy(own, run, length);
    for (int distance = 1; distance < team.size; distance *= 2) {
      if (team.rank + distance < team.size) {
        schedule.send(team.member(team.rank + distance), run, length);
      }
      if (team.rank < distance) {
        schedule.await();
        continue;
      }
      schedule.receive(team.member(team.rank - distance), incoming, length);
      schedule.await();
      schedule.reduce(incoming, run, run, length);
      if (exclusive && distance == 1) {
        schedule.copy(incoming, result, length);
      } else if (exclusive) {
        schedule.reduce(incoming, result, result, length);
      }
    }
  }

  /** Segments flow from each rank to the next: rank 1 passes on the first as it gets the second. */
  private static void alongChain(
      Schedule schedule, Team team, long own, long result, long length, boolean exclusive) {
    schedule.use(Method.PIECES);
    int count = Math.clamp(length / SEGMENT_BYTES, 1, MOST_SEGMENTS);
    Partition segments = schedule.split(length, count);
    long incoming = schedule.scratch(segments.length(0));
    long spare = schedule.scratch(exclusive ? segments.length(0) : 0);
    boolean passesOn = team.rank + 1 < team.size;
    for (int i = 0; i < count; i++) {
      long at = segments.start(i);
      long bytes = segments.length(i);
      long outgoing = own + at;
      if (team.rank > 0) {
        outgoing = exclusive ? spare : result + at;
        schedule.receive(team.member(team.rank - 1), incoming, bytes);
        schedule.await();
        schedule.reduce(incoming, own + at, outgoing, bytes);
        if (exclusive) {
          schedule.copy(incoming, result + at, bytes);
        }
      } else {
        schedule.await();
        if (!exclusive) {
          schedule.copy(own + at, result + at, bytes);
        }
      }
      if (passesOn) {
        schedule.send(team.member(team.rank + 1), outgoing, bytes);
      }
    }
    schedule.await();
  }
}

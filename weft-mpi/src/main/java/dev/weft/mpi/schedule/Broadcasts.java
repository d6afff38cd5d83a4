package dev.weft.mpi.schedule;

/** The algorithms that bring the same data, or the same news, to every member of a team. */
final class Broadcasts {
  /** From here on, a broadcast is bound by the bytes that its root sends and not by its rounds. */
  private static final long LARGE_BYTES = 256 * 1024;

  private Broadcasts() {}

  /**
   * Dissemination: each rank signals the one 1, 2, 4, ... ahead of it. Of 5 ranks, rank 0 hears
   * from 4, then from 3 (who has heard from 2), then from 1.
   */
  static void barrier(Schedule schedule, Team team) {
    schedule.use(Method.PLAIN);
    for (int distance = 1; distance < team.size; distance *= 2) {
      schedule.send(team.member(team.ahead(distance)), Schedule.INPUT, 0);
      schedule.receive(team.member(team.behind(distance)), Schedule.OUTPUT, 0);
      schedule.await();
    }
  }

  /**
   * A binomial tree, counted from the root. Of 6 ranks with root 0, rank 0 sends to 4, 2 and 1,
   * rank 4 to 5, and rank 2 to 3. Large data is dealt out along that tree in a piece for each rank,
   * and the ranks then swap pieces, so that nobody sends it more than twice.
   */
  static void bcast(Schedule schedule, Team team, int root, long place, long length) {
    Partition pieces =
        length >= LARGE_BYTES && team.size > 4 ? schedule.split(length, team.size) : null;
    schedule.use(pieces == null ? Method.PLAIN : Method.PIECES);
    int relative = team.behind(root);
    int span = Trees.span(relative, team.size);
    if (relative > 0) {
      int parent = team.member(team.behind(span));
      if (pieces == null) {
        schedule.receive(parent, place, length);
      } else {
        schedule.receive(
            parent,
            place + pieces.start(relative),
            pieces.length(relative, Trees.size(relative, team.size)));
      }
      schedule.await();
    }
    for (int distance = span / 2; distance > 0; distance /= 2) {
      int child = relative + distance;
      if (child >= team.size) {
        continue;
      }
      int member = team.member(team.ahead(distance));
      if (pieces != null) {
        schedule.send(
            member,
            place + pieces.start(child),
            pieces.length(child, Trees.size(child, team.size)));
      } else if (relative > 0) {
        schedule.relay(member, place, length);
      } else {
        schedule.send(member, place, length);
      }
    }
    schedule.await();
    if (pieces != null) {
      swap(schedule, team, root, place, pieces, /* firstHasAll= */ true);
    }
  }

  /**
   * Bruck's algorithm, in place: each round doubles the run of blocks that a rank has, starting at
   * its own. Of 5 ranks, rank 3 gets block 4 from rank 4, blocks 0-1 from rank 0, and 2 from rank
   * 2. Each block arrives once, so it suits large data too.
   */
  static void allGather(Schedule schedule, Team team, long all, Partition blocks) {
    schedule.use(Method.PLAIN);
    swap(schedule, team, 0, all, blocks, /* firstHasAll= */ false);
  }

  /** The blocks are numbered from the rank {@code first}. */
  private static void swap(
      Schedule schedule, Team team, int first, long all, Partition blocks, boolean firstHasAll) {
    int own = team.behind(first);
    for (int have = 1; have < team.size; have *= 2) {
      int count = Math.min(have, team.size - have);
      // A run that passes the last block goes as two messages.
      if (!firstHasAll || own != have) {
        int behind = team.member(team.behind(have));
        int head = Math.min(count, team.size - own);
        schedule.send(behind, all + blocks.start(own), blocks.length(own, head));
        if (head < count) {
          schedule.send(behind, all, blocks.start(count - head));
        }
      }
      if (!firstHasAll || own != 0) {
        int ahead = team.member(team.ahead(have));
        int theirs = team.wrap(own + have);
        int head = Math.min(count, team.size - theirs);
        schedule.receive(ahead, all + blocks.start(theirs), blocks.length(theirs, head));
        if (head < count) {
          schedule.receive(ahead, all, blocks.start(count - head));
        }
      }
      schedule.await();
    }
  }
}

package dev.weft.mpi.schedule;

/** The algorithms that bring a block from each member of a team to one of them, or the reverse. */
final class Gathers {
  /** Up to this many ranks, a tree saves no time. */
  private static final int FEW_RANKS = 8;

  /** Up to this length, passing a block on costs less than a message of its own. */
  static final long SMALL_BYTES = 2048;

  private Gathers() {}

  /** Whether equal blocks of this length should travel along a tree. */
  static boolean suitTree(Team team, long block) {
    return team.size > FEW_RANKS && block <= SMALL_BYTES;
  }

  /** Gathers equal blocks, by whichever algorithm suits them. */
  static void gatherEqual(Schedule schedule, Team team, int root, long own, long all, long block) {
    if (suitTree(team, block)) {
      gatherAlongTree(schedule, team, root, own, all, block);
    } else {
      gather(schedule, team, root, own, block, all, schedule.blocks(team.size, block));
    }
  }

  static void scatterEqual(Schedule schedule, Team team, int root, long all, long own, long block) {
    if (suitTree(team, block)) {
      scatterAlongTree(schedule, team, root, all, own, block);
    } else {
      scatter(schedule, team, root, all, schedule.blocks(team.size, block), own, block);
    }
  }

  /** Every rank sends straight to the root. Only the root need know the blocks. */
  static void gather(
      Schedule schedule,
      Team team,
      int root,
      long own,
      long ownLength,
      long all,
      Partition blocks) {
    schedule.use(Method.PLAIN);
    if (team.rank == root) {
      schedule.copy(own, all + blocks.start(root), ownLength);
      receiveFromEach(schedule, team, all, blocks);
    } else {
      schedule.send(team.member(root), own, ownLength);
      schedule.await();
    }
  }

  /** The root sends straight to every rank, and last copies its own block. */
  static void scatter(
      Schedule schedule, Team team, int root, long all, Partition blocks, long own, long room) {
    schedule.use(Method.PLAIN);
    if (team.rank == root) {
      sendToEach(schedule, team, all, blocks);
      schedule.copy(all + blocks.start(root), own, blocks.length(root));
    } else {
      schedule.receive(team.member(root), own, room);
      schedule.await();
    }
  }

  /** Receives the block of each member but this one. */
  static void receiveFromEach(Schedule schedule, Team team, long all, Partition blocks) {
    for (int peer = 0; peer < team.size; peer++) {
      if (peer != team.rank) {
        schedule.receive(team.member(peer), all + blocks.start(peer), blocks.length(peer));
      }
      schedule.awaitFullRound(peer + 1);
    }
    schedule.await();
  }

  static void sendToEach(Schedule schedule, Team team, long all, Partition blocks) {
    for (int peer = 0; peer < team.size; peer++) {
      if (peer != team.rank) {
        schedule.send(team.member(peer), all + blocks.start(peer), blocks.length(peer));
      }
      schedule.awaitFullRound(peer + 1);
    }
    schedule.await();
  }

  /** Of 9 ranks with root 0, rank 6 sends blocks 6-7 to rank 4, which sends 4-7 to the root. */
  private static void gatherAlongTree(
      Schedule schedule, Team team, int root, long own, long all, long block) {
    schedule.use(Method.BUNDLES);
    int relative = team.behind(root);
    int ranks = Trees.size(relative, team.size);
    long bundle = schedule.scratch(ranks * block);
    schedule.copy(own, bundle, block);
    for (int distance = 1; distance < ranks; distance *= 2) {
      schedule.receive(
          team.member(team.ahead(distance)),
          bundle + distance * block,
          Trees.size(relative + distance, team.size) * block);
    }
    schedule.await();
    if (relative > 0) {
      schedule.send(
          team.member(team.behind(Trees.span(relative, team.size))), bundle, ranks * block);
      schedule.await();
    } else {
      long tail = (team.size - root) * block;
      schedule.copy(bundle, all + root * block, tail);
      schedule.copy(bundle + tail, all, root * block);
    }
  }

  /** The same tree, the other way. */
  private static void scatterAlongTree(
      Schedule schedule, Team team, int root, long all, long own, long block) {
    schedule.use(Method.BUNDLES);
    int relative = team.behind(root);
    int ranks = Trees.size(relative, team.size);
    long bundle = schedule.scratch(ranks * block);
    if (relative > 0) {
      schedule.receive(
          team.member(team.behind(Trees.span(relative, team.size))), bundle, ranks * block);
      schedule.await();
    } else {
      long tail = (team.size - root) * block;
      schedule.copy(all + root * block, bundle, tail);
      schedule.copy(all, bundle + tail, root * block);
    }
    for (int distance = Integer.highestOneBit(ranks - 1); distance > 0; distance /= 2) {
      schedule.send(
          team.member(team.ahead(distance)),
          bundle + distance * block,
          Trees.size(relative + distance, team.size) * block);
    }
    schedule.await();
    schedule.deliver(bundle, own, block);
  }
}

package dev.weft.mpi.schedule;

/**
 * For an intercommunicator, where each group gets what the other has. The first rank of a group
 * speaks for it where that saves messages. A root is {@link #ROOT} at the root itself, some other
 * negative number in the rest of its group, and its rank in the other group.
 */
final class InterPlans extends Plans {
  private final Team everyone;
  private final Team remote;
  private final boolean isLow;

  InterPlans(int lowSize, int members, int self) {
    Team low = Team.range(0, lowSize, self);
    Team high = Team.range(lowSize, members - lowSize, self);
    super(self < lowSize ? low : high);
    isLow = self < lowSize;
    remote = isLow ? high : low;
    everyone = Team.range(0, members, self);
  }

  @Override
  public boolean onlyDoubles() {
    return false;
  }

  @Override
  public void barrier(Schedule schedule) {
    Broadcasts.barrier(schedule, everyone);
  }

  @Override
  public void bcast(Schedule schedule, int root, long place, long length) {
    if (root == ROOT) {
      send(schedule, Method.PLAIN, 0, place, length);
    } else if (root >= 0) {
      if (team.rank == 0) {
        receive(schedule, Method.PLAIN, root, place, length);
      }
      Broadcasts.bcast(schedule, team, 0, place, length);
    }
  }

  @Override
  public void gather(
      Schedule schedule, int root, long own, long ownLength, Partition blocks, boolean equal) {
    if (root == ROOT && equal && Gathers.suitTree(remote, blocks.length(0))) {
      receive(schedule, Method.BUNDLES, 0, Schedule.OUTPUT, blocks.total());
    } else if (root == ROOT) {
      schedule.use(Method.PLAIN);
      Gathers.receiveFromEach(schedule, remote, Schedule.OUTPUT, blocks);
    } else if (root >= 0 && equal && Gathers.suitTree(team, ownLength)) {
      long all = schedule.scratch(team.rank == 0 ? team.size * ownLength : 0);
      Gathers.gatherEqual(schedule, team, 0, own, all, ownLength);
      if (team.rank == 0) {
        send(schedule, Method.BUNDLES, root, all, team.size * ownLength);
      }
    } else if (root >= 0) {
      send(schedule, Method.PLAIN, root, own, ownLength);
    }
  }

  @Override
  public void scatter(
      Schedule schedule,
      int root,
      long from,
      Partition blocks,
      long own,
      long room,
      boolean equal) {
    if (root == ROOT && equal && Gathers.suitTree(remote, blocks.length(0))) {
      send(schedule, Method.BUNDLES, 0, from, blocks.total());
    } else if (root == ROOT) {
      schedule.use(Method.PLAIN);
      Gathers.sendToEach(schedule, remote, from, blocks);
    } else if (root >= 0 && equal && Gathers.suitTree(team, room)) {
      long all = schedule.scratch(team.rank == 0 ? team.size * room : 0);
      if (team.rank == 0) {
        receive(schedule, Method.BUNDLES, root, all, team.size * room);
      }
      Gathers.scatterEqual(schedule, team, 0, all, own, room);
    } else if (root >= 0) {
      receive(schedule, Method.PLAIN, root, own, room);
    }
  }

  /** A gather to the low group's first rank, one to the high group's, and a bcast from each. */
  @Override
  public void allGather(
      Schedule schedule, long own, long ownLength, Partition blocks, boolean equal) {
    int collector = team.rank == 0 ? ROOT : -1;
    gather(schedule, isLow ? collector : 0, own, ownLength, blocks, equal);
    gather(schedule, isLow ? 0 : collector, own, ownLength, blocks, equal);
    Broadcasts.bcast(schedule, team, 0, Schedule.OUTPUT, blocks.total());
  }

  @Override
  public void allToAll(
      Schedule schedule, long from, Partition sent, Partition received, boolean equal) {
    Swaps.pairwise(schedule, team, remote, from, sent, Schedule.OUTPUT, received);
  }

  @Override
  public void reduce(Schedule schedule, int root, long own, long length) {
    if (root == ROOT) {
      receive(schedule, Method.PLAIN, 0, Schedule.OUTPUT, length);
    } else if (root >= 0) {
      long sum = sumAtFirst(schedule, own, length);
      if (team.rank == 0) {
        send(schedule, Method.PLAIN, root, sum, length);
      }
    }
  }

  @Override
  public void allReduce(Schedule schedule, long own, long result, long length) {
    swapSums(schedule, own, result, length);
    Broadcasts.bcast(schedule, team, 0, result, length);
  }

  @Override
  public void reduceScatter(Schedule schedule, long own, Partition blocks) {
    long theirs = schedule.scratch(team.rank == 0 ? blocks.total() : 0);
    swapSums(schedule, own, theirs, blocks.total());
    Gathers.scatter(schedule, team, 0, theirs, blocks, Schedule.OUTPUT, blocks.length(team.rank));
  }

  /** Gives the first rank of each group the combination of the other group's data. */
  private void swapSums(Schedule schedule, long own, long theirs, long length) {
    long ours = sumAtFirst(schedule, own, length);
    if (team.rank == 0) {
      schedule.use(Method.PLAIN);
      schedule.send(remote.member(0), ours, length);
      receive(schedule, Method.PLAIN, 0, theirs, length);
    }
  }

  private long sumAtFirst(Schedule schedule, long own, long length) {
    long sum = schedule.scratch(team.rank == 0 ? length : 0);
    Reductions.reduce(schedule, team, 0, own, sum, length);
    return sum;
  }

  private void send(Schedule schedule, Method method, int remoteRank, long from, long length) {
    schedule.use(method);
    schedule.send(remote.member(remoteRank), from, length);
    schedule.await();
  }

  private void receive(Schedule schedule, Method method, int remoteRank, long to, long length) {
    schedule.use(method);
    schedule.receive(remote.member(remoteRank), to, length);
    schedule.await();
  }
}

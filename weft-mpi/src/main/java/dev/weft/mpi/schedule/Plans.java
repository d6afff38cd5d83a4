package dev.weft.mpi.schedule;

import java.util.Arrays;

/**
 * Picks the algorithms for one communicator, and writes a rank's part in each to a schedule.
 * Results go to {@link Schedule#OUTPUT}. Where blocks are {@code equal}, every rank knows so, and
 * may go by the length of its own.
 */
public sealed class Plans permits CrowdPlans, HostPlans, InterPlans {
  /** As a root on an intercommunicator: this rank. */
  public static final int ROOT = -4;

  final Team team;

  Plans(Team team) {
    this.team = team;
  }

  /** For ranks that are all alike in distance. */
  public static Plans flat(int size, int rank) {
    return new Plans(Team.range(0, size, rank));
  }

  /**
   * For ranks that share a host.
   *
   * @param crowded whether the job's ranks there outnumber its cores
   */
  public static Plans onOneHost(int size, int rank, boolean crowded) {
    return crowded && CrowdPlans.suit(size) ? new CrowdPlans(size, rank) : flat(size, rank);
  }

  /**
   * For ranks with these numbers of hosts.
   *
   * @param crowded whether this rank's host is
   */
  public static Plans onHosts(int[] hostOfRank, int rank, boolean crowded) {
    long hosts = Arrays.stream(hostOfRank).distinct().count();
    if (hosts == 1) {
      return onOneHost(hostOfRank.length, rank, crowded);
    }
    return hosts == hostOfRank.length
        ? flat(hostOfRank.length, rank)
        : new HostPlans(new Hosts(hostOfRank, rank), rank);
  }

  /** For two groups: the members below {@code lowSize}, and the rest. */
  public static Plans between(int lowSize, int members, int self) {
    return new InterPlans(lowSize, members, self);
  }

  /** Whether a small allReduce is recursive doubling and nothing else. */
  public boolean onlyDoubles() {
    return Integer.bitCount(team.size) == 1;
  }

  /** Whether a barrier is dissemination among all the members and nothing else. */
  public final boolean onlyDisseminates() {
    return getClass() == Plans.class;
  }

  public void barrier(Schedule schedule) {
    Broadcasts.barrier(schedule, team);
  }

  public void bcast(Schedule schedule, int root, long place, long length) {
    Broadcasts.bcast(schedule, team, root, place, length);
  }

  /** The blocks matter at the root only. */
  public void gather(
      Schedule schedule, int root, long own, long ownLength, Partition blocks, boolean equal) {
    if (equal && Gathers.suitTree(team, ownLength)) {
      Gathers.gatherEqual(schedule, team, root, own, Schedule.OUTPUT, ownLength);
    } else {
      Gathers.gather(schedule, team, root, own, ownLength, Schedule.OUTPUT, blocks);
    }
  }

  /** The blocks matter at the root only, where the room is the length of its own. */
  public void scatter(
      Schedule schedule, int root, long all, Partition blocks, long own, long room, boolean equal) {
    if (equal && Gathers.suitTree(team, room)) {
      Gathers.scatterEqual(schedule, team, root, all, own, room);
    } else {
      Gathers.scatter(schedule, team, root, all, blocks, own, room);
    }
  }

  public void allGather(
      Schedule schedule, long own, long ownLength, Partition blocks, boolean equal) {
    schedule.copy(own, Schedule.OUTPUT + blocks.start(team.rank), ownLength);
    Broadcasts.allGather(schedule, team, Schedule.OUTPUT, blocks);
  }

  public void allToAll(
      Schedule schedule, long from, Partition sent, Partition received, boolean equal) {
    if (equal && Swaps.suitBundles(team, sent.length(0))) {
      Swaps.inBundles(schedule, team, from, Schedule.OUTPUT, sent.length(0));
    } else {
      Swaps.pairwise(schedule, team, team, from, sent, Schedule.OUTPUT, received);
    }
  }

  public void reduce(Schedule schedule, int root, long own, long length) {
    Reductions.reduce(schedule, team, root, own, Schedule.OUTPUT, length);
  }

  public void allReduce(Schedule schedule, long own, long result, long length) {
    Reductions.allReduce(schedule, team, own, result, length);
  }

  public void reduceScatter(Schedule schedule, long own, Partition blocks) {
    if (Reductions.suitsPieces(team, blocks.total())) {
      Reductions.reduceScatter(schedule, team, own, blocks, Schedule.OUTPUT);
    } else {
      long all = schedule.scratch(blocks.total());
      allReduce(schedule, own, all, blocks.total());
      schedule.copy(all + blocks.start(team.rank), Schedule.OUTPUT, blocks.length(team.rank));
    }
  }

  public final void scan(Schedule schedule, long own, long length, boolean exclusive) {
    Scans.scan(schedule, team, own, Schedule.OUTPUT, length, exclusive);
  }
}

package dev.weft.mpi.schedule;

import java.util.Arrays;

/**
 * For ranks on several hosts: only the leaders talk across the network. With ranks 0-3 on one host
 * and 4-7 on another, an allReduce is a reduce to 0 and to 4, an allReduce between those two, and a
 * bcast from each. Blocks that are large or uneven, and scans, cross no more often by the flat
 * algorithms, and keep them.
 */
final class HostPlans extends Plans {
  private final Hosts hosts;
  private final Team neighbors;
  private final Team leaders;
  private final int host;

  HostPlans(Hosts hosts, int rank) {
    super(Team.range(0, hosts.order.length, rank));
    this.hosts = hosts;
    neighbors = hosts.neighbors;
    leaders = hosts.leaders;
    host = hosts.hostOf(rank);
  }

  @Override
  public boolean onlyDoubles() {
    return false;
  }

  @Override
  public void barrier(Schedule schedule) {
    Gathers.gatherEqual(schedule, neighbors, 0, Schedule.INPUT, Schedule.OUTPUT, 0);
    if (hosts.isLeader()) {
      Broadcasts.barrier(schedule, leaders);
    }
    Broadcasts.bcast(schedule, neighbors, 0, Schedule.OUTPUT, 0);
  }

  /** The root stands in for its host's leader. */
  @Override
  public void bcast(Schedule schedule, int root, long place, long length) {
    int rootsHost = hosts.hostOf(root);
    int head = host == rootsHost ? Arrays.binarySearch(hosts.ranks[host], root) : 0;
    if (neighbors.rank == head) {
      Broadcasts.bcast(
          schedule, leaders.replacing(rootsHost, root, host), rootsHost, place, length);
    }
    Broadcasts.bcast(schedule, neighbors, head, place, length);
  }

  @Override
  public void gather(
      Schedule schedule, int root, long own, long block, Partition blocks, boolean equal) {
    if (!equal || block > Gathers.SMALL_BYTES) {
      super.gather(schedule, root, own, block, blocks, equal);
      return;
    }
    schedule.demandExactLengths();
    int rootsLeader = hosts.leaderOf(root);
    long length = team.size * block;
    long ours = schedule.scratch(hosts.isLeader() ? neighbors.size * block : 0);
    long all = schedule.scratch(team.rank == root || team.rank == rootsLeader ? length : 0);
    Gathers.gatherEqual(schedule, neighbors, 0, own, ours, block);
    if (hosts.isLeader()) {
      Gathers.gather(
          schedule,
          leaders,
          hosts.hostOf(root),
          ours,
          neighbors.size * block,
          all,
          hosts.byHost(_ -> block));
    }
    schedule.pass(team, rootsLeader, all, root, all, length);
    if (team.rank == root) {
      for (int i = 0; i < team.size; i++) {
        schedule.copy(all + i * block, Schedule.OUTPUT + hosts.order[i] * block, block);
      }
    }
  }

  @Override
  public void scatter(
      Schedule schedule,
      int root,
      long from,
      Partition blocks,
      long own,
      long block,
      boolean equal) {
    if (!equal || block > Gathers.SMALL_BYTES) {
      super.scatter(schedule, root, from, blocks, own, block, equal);
      return;
    }
    schedule.demandExactLengths();
    int rootsLeader = hosts.leaderOf(root);
    long length = team.size * block;
    long ours = schedule.scratch(hosts.isLeader() ? neighbors.size * block : 0);
    long all = schedule.scratch(team.rank == root || team.rank == rootsLeader ? length : 0);
    long mine = schedule.scratch(block);
    if (team.rank == root) {
      for (int i = 0; i < team.size; i++) {
        schedule.copy(from + hosts.order[i] * block, all + i * block, block);
      }
    }
    schedule.pass(team, root, all, rootsLeader, all, length);
    if (hosts.isLeader()) {
      Gathers.scatter(
          schedule,
          leaders,
          hosts.hostOf(root),
          all,
          hosts.byHost(_ -> block),
          ours,
          neighbors.size * block);
    }
    Gathers.scatterEqual(schedule, neighbors, 0, ours, mine, block);
    schedule.deliver(mine, own, block);
  }

  @Override
  public void allGather(
      Schedule schedule, long own, long ownLength, Partition blocks, boolean equal) {
    schedule.demandExactLengths();
    long all = hosts.areInOrder ? Schedule.OUTPUT : schedule.scratch(blocks.total());
    Partition byHost = hosts.byHost(blocks::length);
    Partition ours = new Partition().clear();
    for (int rank : hosts.ranks[host]) {
      ours.add(blocks.length(rank));
    }
    Gathers.gather(schedule, neighbors, 0, own, ownLength, all + byHost.start(host), ours);
    if (hosts.isLeader()) {
      Broadcasts.allGather(schedule, leaders, all, byHost);
    }
    Broadcasts.bcast(schedule, neighbors, 0, all, blocks.total());
    long next = all;
    for (int rank : hosts.order) {
      schedule.copy(next, Schedule.OUTPUT + blocks.start(rank), blocks.length(rank));
      next += blocks.length(rank);
    }
  }

  /** A leader gathers its host's rows of blocks, swaps parts of them, and scatters the new rows. */
  @Override
  public void allToAll(
      Schedule schedule, long from, Partition sent, Partition received, boolean equal) {
    long block = sent.length(0);
    if (!equal || block > Swaps.SMALL_BYTES) {
      Swaps.pairwise(schedule, team, team, from, sent, Schedule.OUTPUT, received);
      return;
    }
    schedule.demandExactLengths();
    long row = team.size * block;
    long length = hosts.isLeader() ? neighbors.size * row : 0;
    long rows = schedule.scratch(length);
    Gathers.gatherEqual(schedule, neighbors, 0, from, rows, row);
    if (hosts.isLeader()) {
      long outgoing = schedule.scratch(length);
      long incoming = schedule.scratch(length);
      long next = outgoing;
      for (int[] destinations : hosts.ranks) {
        for (int source = 0; source < neighbors.size; source++) {
          for (int destination : destinations) {
            schedule.copy(rows + source * row + destination * block, next, block);
            next += block;
          }
        }
      }
      Partition parts = hosts.byHost(_ -> neighbors.size * block);
      Swaps.pairwise(schedule, leaders, leaders, outgoing, parts, incoming, parts);
      next = incoming;
      for (int source : hosts.order) {
        for (int destination = 0; destination < neighbors.size; destination++) {
          schedule.copy(next, rows + destination * row + source * block, block);
          next += block;
        }
      }
    }
    Gathers.scatterEqual(schedule, neighbors, 0, rows, Schedule.OUTPUT, row);
  }

  @Override
  public void reduce(Schedule schedule, int root, long own, long length) {
    if (!mayRegroup(schedule)) {
      super.reduce(schedule, root, own, length);
      return;
    }
    long sum =
        team.rank == root ? Schedule.OUTPUT : schedule.scratch(hosts.isLeader() ? length : 0);
    Reductions.reduce(schedule, neighbors, 0, own, sum, length);
    if (hosts.isLeader()) {
      Reductions.reduce(schedule, leaders, hosts.hostOf(root), sum, sum, length);
    }
    schedule.pass(team, hosts.leaderOf(root), sum, root, sum, length);
  }

  @Override
  public void allReduce(Schedule schedule, long own, long result, long length) {
    if (!mayRegroup(schedule)) {
      super.allReduce(schedule, own, result, length);
      return;
    }
    Reductions.reduce(schedule, neighbors, 0, own, result, length);
    if (hosts.isLeader()) {
      Reductions.allReduce(schedule, leaders, result, result, length);
    }
    Broadcasts.bcast(schedule, neighbors, 0, result, length);
  }

  /** Whether the operands may be combined host by host. */
  private boolean mayRegroup(Schedule schedule) {
    return schedule.isCommutative() || hosts.areInOrder;
  }
}

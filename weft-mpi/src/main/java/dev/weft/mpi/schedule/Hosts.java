package dev.weft.mpi.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The ranks of a communicator by host. The first rank on each host is its leader. */
final class Hosts {
  /** The ranks of each host. Hosts are in the order of their leaders. */
  final int[][] ranks;

  /** The ranks on this rank's host. */
  final Team neighbors;

  final Team leaders;

  /** All ranks, host by host. */
  final int[] order;

  /** Whether that is the order of their ranks. */
  final boolean areInOrder;

  private final int[] hostOfRank;

  Hosts(int[] hostNumbers, int self) {
    Map<Integer, List<Integer>> byNumber = new LinkedHashMap<>();
    for (int rank = 0; rank < hostNumbers.length; rank++) {
      byNumber.computeIfAbsent(hostNumbers[rank], _ -> new ArrayList<>()).add(rank);
    }
    ranks =
        byNumber.values().stream()
            .map(host -> host.stream().mapToInt(rank -> rank).toArray())
            .toArray(int[][]::new);
    hostOfRank = new int[hostNumbers.length];
    for (int host = 0; host < ranks.length; host++) {
      for (int rank : ranks[host]) {
        hostOfRank[rank] = host;
      }
    }
    neighbors = Team.of(ranks[hostOfRank[self]], self);
    leaders = Team.of(Arrays.stream(ranks).mapToInt(host -> host[0]).toArray(), self);
    order = Arrays.stream(ranks).flatMapToInt(Arrays::stream).toArray();
    areInOrder = IntStream.range(0, order.length).allMatch(i -> order[i] == i);
  }

  int hostOf(int rank) {
    return hostOfRank[rank];
  }

  int leaderOf(int rank) {
    return ranks[hostOf(rank)][0];
  }

  boolean isLeader() {
    return neighbors.rank == 0;
  }

  /** A block for each host, as long as those of its ranks together. */
  Partition byHost(IntToLongFunction lengthOfRank) {
    Partition blocks = new Partition().clear();
    for (int[] host : ranks) {
      blocks.add(Arrays.stream(host).mapToLong(lengthOfRank).sum());
    }
    return blocks;
  }
}

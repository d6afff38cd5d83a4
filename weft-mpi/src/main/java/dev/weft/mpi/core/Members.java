package dev.weft.mpi.core;

import java.util.ArrayList;
import java.util.List;

/** The peers of a communicator in rank order, stored as runs with a constant stride. */
final class Members {
  private record Run(int firstRank, int count, long firstPeer, long stride) {}

  private final Run[] runs;
  private final int size;

  private Members(Run[] runs, int size) {
    this.runs = runs;
    this.size = size;
  }

  static Members range(long firstPeer, int count) {
    return new Members(new Run[] {new Run(0, count, firstPeer, 1)}, count);
  }

  /** At least one peer, all different. */
  static Members of(long[] peers) {
    List<Run> runs = new ArrayList<>();
    int first = 0;
    while (first < peers.length) {
      long stride = first + 1 < peers.length ? peers[first + 1] - peers[first] : 1;
      int end = first + 1;
      while (end < peers.length && peers[end] - peers[end - 1] == stride) {
        end++;
      }
      runs.add(new Run(first, end - first, peers[first], stride));
      first = end;
    }
    return new Members(runs.toArray(new Run[0]), peers.length);
  }

  int size() {
    return size;
  }

  long peer(int rank) {
    int low = 0;
    int high = runs.length - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (runs[middle].firstRank <= rank) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    Run run = runs[low];
    return run.firstPeer + (rank - run.firstRank) * run.stride;
  }

  /** The rank of a peer, or -1 if it is not a member. */
  int rankOf(long peer) {
    for (Run run : runs) {
      long distance = peer - run.firstPeer;
      long index = run.stride == 1 ? distance : distance / run.stride;
      if (index >= 0 && index < run.count && index * run.stride == distance) {
        return run.firstRank + (int) index;
      }
    }
    return -1;
  }
}

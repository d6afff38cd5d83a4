package dev.weft.mpi.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A group: peers in rank order, stored as runs with a constant stride. It is immutable. */
public final class Members {
  public static final Members EMPTY = new Members(new Run[0], 0);

  private record Run(int firstRank, int count, long firstPeer, long stride) {}

  private final Run[] runs;
  private final int size;

  private Members(Run[] runs, int size) {
    this.runs = runs;
    this.size = size;
  }

  public static Members range(long firstPeer, int count) {
    return new Members(new Run[] {new Run(0, count, firstPeer, 1)}, count);
  }

  /** The peers must all be different. */
  public static Members of(long[] peers) {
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

  public int size() {
    return size;
  }

  public long peer(int rank) {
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
  public int rankOf(long peer) {
    for (Run run : runs) {
      long distance = peer - run.firstPeer;
      long index = run.stride == 1 ? distance : distance / run.stride;
      if (index >= 0 && index < run.count && index * run.stride == distance) {
        return run.firstRank + (int) index;
      }
    }
    return -1;
  }

  /** A member's rank within its own group, where the first {@code lowSize} form one of two. */
  public int rankInGroup(long peer, int lowSize) {
    int member = rankOf(peer);
    return member < lowSize ? member : member - lowSize;
  }

  public LongStream peers() {
    return IntStream.range(0, size).mapToLong(this::peer);
  }

  /** Three numbers for each run: its first peer, its stride and its count. */
  public List<Long> toRuns() {
    List<Long> numbers = new ArrayList<>();
    for (Run run : runs) {
      numbers.addAll(List.of(run.firstPeer, run.stride, (long) run.count));
    }
    return numbers;
  }

  /** Undoes {@link #toRuns}. */
  public static Members ofRuns(List<Long> numbers) {
    Run[] runs = new Run[numbers.size() / 3];
    int size = 0;
    for (int i = 0; i < runs.length; i++) {
      runs[i] =
          new Run(
              size, numbers.get(3 * i + 2).intValue(), numbers.get(3 * i), numbers.get(3 * i + 1));
      size += runs[i].count;
    }
    return new Members(runs, size);
  }

  Members slice(int first, int count) {
    return count == size ? this : of(peers().skip(first).limit(count).toArray());
  }

  /** The same peers in the same order make the same runs. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Members members && Arrays.equals(runs, members.runs);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(runs);
  }
}

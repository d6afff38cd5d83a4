package dev.weft.bench.rank;

import java.util.Arrays;
import mpi.Intracomm;
import mpi.MPI;

/**
 * Sorts keys of 24 bits: each rank deals its keys to the owners of their ranges, all to all, and
 * sorts what it gets, a byte at a time. An operation is a sort.
 */
final class Sort implements Benchmark {
  private static final int BITS = 24;
  private static final int DIGITS = 256;

  private final Intracomm world = MPI.COMM_WORLD;
  private final int rank = world.getRank();
  private final int size = world.getSize();
  private final int[] keys;
  private final int[] dealt;
  private final int[] received;
  private final int[] sorted;
  private int count;

  Sort(int bytes) {
    keys = new int[bytes / Integer.BYTES / size];
    dealt = new int[keys.length];
    received = new int[keys.length * size];
    sorted = new int[received.length];
  }

  @Override
  public void prepare(int seed) {
    int state = seed * size + rank;
    for (int i = 0; i < keys.length; i++) {
      state = state * 1_664_525 + 1_013_904_223;
      keys[i] = state >>> (Integer.SIZE - BITS);
    }
  }

  @Override
  public int run(int repeats) {
    int[] sendCounts = new int[size];
    int[] receiveCounts = new int[size];
    deal(sendCounts);
    world.allToAll(sendCounts, 1, MPI.INT, receiveCounts, 1, MPI.INT);
    int[] starts = starts(receiveCounts);
    world.allToAllv(
        dealt, sendCounts, starts(sendCounts), MPI.INT, received, receiveCounts, starts, MPI.INT);
    count = starts[size - 1] + receiveCounts[size - 1];
    sortByDigit(received, sorted, count, 0);
    sortByDigit(sorted, received, count, 8);
    sortByDigit(received, sorted, count, 16);
    return 1;
  }

  private void deal(int[] counts) {
    for (int key : keys) {
      counts[owner(key)]++;
    }
    int[] next = starts(counts);
    for (int key : keys) {
      dealt[next[owner(key)]++] = key;
    }
  }

  private int owner(int key) {
    return (key * size) >>> BITS;
  }

  private static void sortByDigit(int[] from, int[] to, int count, int shift) {
    int[] counts = new int[DIGITS];
    for (int i = 0; i < count; i++) {
      counts[(from[i] >>> shift) & (DIGITS - 1)]++;
    }
    int[] next = starts(counts);
    for (int i = 0; i < count; i++) {
      int key = from[i];
      to[next[(key >>> shift) & (DIGITS - 1)]++] = key;
    }
  }

  private static int[] starts(int[] counts) {
    int[] starts = new int[counts.length];
    for (int i = 1; i < counts.length; i++) {
      starts[i] = starts[i - 1] + counts[i - 1];
    }
    return starts;
  }

  @Override
  public void verify(int seed) {
    long[] lost = {Arrays.stream(keys).asLongStream().sum()};
    for (int i = 0; i < count; i++) {
      if (owner(sorted[i]) != rank || (i > 0 && sorted[i - 1] > sorted[i])) {
        throw new IllegalStateException("key " + i + " is out of place");
      }
      lost[0] -= sorted[i];
    }
    world.allReduce(lost, 1, MPI.LONG, MPI.SUM);
    if (lost[0] != 0) {
      throw new IllegalStateException("the sorted keys are not the keys that were dealt");
    }
  }
}

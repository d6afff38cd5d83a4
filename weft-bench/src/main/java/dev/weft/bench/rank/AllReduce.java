package dev.weft.bench.rank;

import java.nio.DoubleBuffer;
import mpi.Comm;
import mpi.MPI;

/** Sums doubles over all ranks. */
final class AllReduce implements Benchmark {
  private final Comm world = MPI.COMM_WORLD;
  private final DoubleBuffer terms;
  private final DoubleBuffer sums;

  AllReduce(int bytes) {
    terms = MPI.newDoubleBuffer(bytes / Double.BYTES);
    sums = MPI.newDoubleBuffer(bytes / Double.BYTES);
  }

  @Override
  public void prepare(int seed) {
    int rank = world.getRank();
    for (int i = 0; i < terms.capacity(); i++) {
      terms.put(i, i + seed + rank);
    }
  }

  @Override
  public int run(int repeats) {
    int count = terms.capacity();
    for (int i = 0; i < repeats; i++) {
      world.allReduce(terms, sums, count, MPI.DOUBLE, MPI.SUM);
    }
    return repeats;
  }

  @Override
  public void verify(int seed) {
    double size = world.getSize();
    for (int i = 0; i < sums.capacity(); i++) {
      if (sums.get(i) != size * (i + seed) + size * (size - 1) / 2) {
        throw new IllegalStateException("sum " + i + " is wrong");
      }
    }
  }
}

package dev.weft.bench.rank;

import java.nio.DoubleBuffer;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.Win;

/** Rank 0 adds doubles to every second one of rank 1, and flushes. Rank 1 waits in a barrier. */
final class Accumulate implements Benchmark {
  private final Comm world = MPI.COMM_WORLD;
  private final boolean origin = world.getRank() == 0;
  private final int count;
  private final DoubleBuffer terms;
  private final DoubleBuffer sums;
  private final Datatype strided;
  private final Win window;
  private int added;

  Accumulate(int bytes) {
    count = bytes / Double.BYTES;
    terms = MPI.newDoubleBuffer(count);
    sums = MPI.newDoubleBuffer(2 * count);
    strided = Datatype.createVector(count, 1, 2, MPI.DOUBLE);
    strided.commit();
    window = new Win(sums, 2 * count, 1, MPI.INFO_NULL, world);
    window.lockAll(0);
  }

  @Override
  public void prepare(int seed) {
    for (int i = 0; i < count; i++) {
      terms.put(i, i + seed);
      sums.put(2 * i, 0);
    }
    window.sync();
  }

  @Override
  public int run(int repeats) {
    for (int i = 0; origin && i < repeats; i++) {
      window.accumulate(terms, count, MPI.DOUBLE, 1, 0, 1, strided, MPI.SUM);
      window.flush(1);
    }
    world.barrier();
    added = origin ? 0 : repeats;
    return repeats;
  }

  @Override
  public void verify(int seed) {
    window.sync();
    for (int i = 0; i < count; i++) {
      if (sums.get(2 * i) != (double) added * (i + seed) || sums.get(2 * i + 1) != 0) {
        throw new IllegalStateException("sum " + i + " is wrong");
      }
    }
  }

  @Override
  public void free() {
    window.unlockAll();
    window.free();
    strided.free();
  }
}

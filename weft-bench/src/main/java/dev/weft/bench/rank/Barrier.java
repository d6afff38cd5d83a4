package dev.weft.bench.rank;

import mpi.MPI;

/** Barriers back to back. They carry no data. */
final class Barrier implements Benchmark {
  @Override
  public void prepare(int seed) {}

  @Override
  public int run(int repeats) {
    for (int i = 0; i < repeats; i++) {
      MPI.COMM_WORLD.barrier();
    }
    return repeats;
  }

  @Override
  public void verify(int seed) {}
}

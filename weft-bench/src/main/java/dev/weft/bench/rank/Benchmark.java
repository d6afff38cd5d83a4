package dev.weft.bench.rank;

/** One rank's part in a benchmark. Each batch has data of its own, made from a seed. */
interface Benchmark {
  void prepare(int seed);

  /** Runs a batch, and returns how many operations it counts as. */
  int run(int repeats);

  /** Throws unless the batch delivered the right data. */
  void verify(int seed);

  /** Runs a batch, and returns the nanoseconds that stand for one operation. */
  default double time(int repeats) {
    long start = System.nanoTime();
    int operations = run(repeats);
    return (double) (System.nanoTime() - start) / operations;
  }

  /** Frees what it has made of MPI's objects. */
  default void free() {}
}

package dev.weft.bench.rank;

/** One rank's part in a benchmark. Each batch has data of its own, made from a seed. */
interface Benchmark {
  void prepare(int seed);

  /** Runs a batch, and returns how many operations it counts as. */
  int run(int repeats);

  /** Throws unless the batch delivered the right data. */
  void verify(int seed);
}

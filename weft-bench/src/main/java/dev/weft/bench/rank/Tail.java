package dev.weft.bench.rank;

import java.util.Arrays;

/** Times each round trip by itself, and gives half of a high quantile of those in a batch. */
final class Tail implements Benchmark {
  private final PingPong pingPong;
  private final double quantile;

  Tail(int bytes, double quantile) {
    pingPong = new PingPong(bytes, /* array= */ false);
    this.quantile = quantile;
  }

  @Override
  public void prepare(int seed) {
    pingPong.prepare(seed);
  }

  @Override
  public int run(int repeats) {
    return pingPong.run(repeats);
  }

  @Override
  public double time(int repeats) {
    long[] nanos = new long[repeats];
    long before = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      run(1);
      long after = System.nanoTime();
      nanos[i] = after - before;
      before = after;
    }
    Arrays.sort(nanos);
    return nanos[(int) (quantile * repeats)] / 2.0;
  }

  @Override
  public void verify(int seed) {
    pingPong.verify(seed);
  }
}

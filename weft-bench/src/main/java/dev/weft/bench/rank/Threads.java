package dev.weft.bench.rank;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Four threads of each rank run a stream each, on one communicator. An operation is a message. */
final class Threads implements Benchmark {
  private static final int THREADS = 4;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().daemon().factory());
  private final List<Stream> streams;

  Threads(int bytes) {
    streams = IntStream.range(0, THREADS).mapToObj(i -> new Stream(bytes, 2 * i)).toList();
  }

  @Override
  public void prepare(int seed) {
    streams.forEach(stream -> stream.prepare(seed));
  }

  @Override
  public int run(int repeats) {
    List<CompletableFuture<Integer>> running =
        streams.stream()
            .map(stream -> CompletableFuture.supplyAsync(() -> stream.run(repeats), threads))
            .toList();
    return running.stream().mapToInt(CompletableFuture::join).sum();
  }

  @Override
  public void verify(int seed) {
    streams.forEach(stream -> stream.verify(seed));
  }

  @Override
  public void free() {
    threads.close();
  }
}

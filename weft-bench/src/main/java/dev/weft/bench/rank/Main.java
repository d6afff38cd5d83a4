package dev.weft.bench.rank;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.MPI;

/**
 * Takes {@code RESULTS WARM_UP_SECONDS MEASURE_SECONDS KIND:BYTES:MEMORY:BATCH... [turns=SOCKET]},
 * and writes a line for each benchmark to the file RESULTS: the median time of one operation, in
 * nanoseconds.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    String[] args = MPI.Init(arguments);
    List<String> results = new ArrayList<>();
    String last = args[args.length - 1];
    boolean takesTurns = last.startsWith(Turns.PREFIX);
    Turns turns = new Turns(takesTurns ? last.substring(Turns.PREFIX.length()) : null);
    for (int i = 3; i < args.length - (takesTurns ? 1 : 0); i++) {
      String[] fields = args[i].split(":", -1);
      Benchmark benchmark =
          create(fields[0], Integer.parseInt(fields[1]), fields[2].equals("array"));
      int batch = Integer.parseInt(fields[3]);
      medianNanos(benchmark, batch, turns, Double.parseDouble(args[1]));
      results.add(
          Double.toString(medianNanos(benchmark, batch, turns, Double.parseDouble(args[2]))));
    }
    if (MPI.COMM_WORLD.getRank() == 0) {
      Files.write(Path.of(args[0]), results);
    }
    MPI.Finalize();
  }

  private static Benchmark create(String kind, int bytes, boolean array) {
    return switch (kind) {
      case "latency" -> new PingPong(bytes, array);
      case "stream" -> new Stream(bytes);
      case "allreduce" -> new AllReduce(bytes);
      case "barrier" -> new Barrier();
      default -> throw new IllegalArgumentException("there is no benchmark called " + kind);
    };
  }

  private static double medianNanos(Benchmark benchmark, int batch, Turns turns, double seconds)
      throws IOException {
    List<Double> nanos = new ArrayList<>();
    int count = turns.countFor(seconds);
    for (int turn = 0; turn < count; turn++) {
      turns.take();
      runBatches(benchmark, batch, seconds / count, nanos);
      turns.pass();
    }
    nanos.sort(null);
    return nanos.get(nanos.size() / 2);
  }

  /** Runs batches until rank 0 says that the time is up. Only the operations are timed. */
  private static void runBatches(
      Benchmark benchmark, int batch, double seconds, List<Double> nanos) {
    double end = MPI.wtime() + seconds;
    int[] again = {1};
    while (again[0] != 0) {
      int seed = nanos.size() + 1;
      benchmark.prepare(seed);
      MPI.COMM_WORLD.barrier();
      double start = MPI.wtime();
      int operations = benchmark.run(batch);
      double stop = MPI.wtime();
      nanos.add((stop - start) * 1e9 / operations);
      benchmark.verify(seed);
      again[0] = stop < end ? 1 : 0;
      MPI.COMM_WORLD.bcast(again, 1, MPI.INT, 0);
    }
  }
}

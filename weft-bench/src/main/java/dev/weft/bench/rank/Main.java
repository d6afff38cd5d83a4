package dev.weft.bench.rank;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpi.MPI;

/**
 * Takes {@code SOCKET single|multiple}, and runs a turn for each line {@code KIND BYTES MEMORY
 * BATCH LEAD SECONDS} that comes from the socket. Rank 0 answers with the median time of one
 * operation, in nanoseconds, and the others with an empty line.
 */
public final class Main {
  private final Map<List<String>, Benchmark> benchmarks = new LinkedHashMap<>();
  private int seed;

  private Main() {}

  public static void main(String[] args) throws IOException {
    MPI.InitThread(args, args[1].equals("multiple") ? MPI.THREAD_MULTIPLE : MPI.THREAD_SINGLE);
    new Main().serve(args[0]);
    MPI.Finalize();
  }

  private void serve(String socket) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
        BufferedReader orders = new BufferedReader(Channels.newReader(channel, US_ASCII))) {
      for (String line = orders.readLine(); line != null; line = orders.readLine()) {
        List<String> order = List.of(line.split(" ", -1));
        double nanos =
            turn(
                benchmarks.computeIfAbsent(order.subList(0, 3), Main::create),
                Integer.parseInt(order.get(3)),
                Integer.parseInt(order.get(4)),
                Double.parseDouble(order.get(5)));
        channel.write(US_ASCII.encode(MPI.COMM_WORLD.getRank() == 0 ? nanos + "\n" : "\n"));
      }
    }
    benchmarks.values().forEach(Benchmark::free);
  }

  private static Benchmark create(List<String> order) {
    int bytes = Integer.parseInt(order.get(1));
    return switch (order.getFirst()) {
      case "latency" -> new PingPong(bytes, order.get(2).equals("array"));
      case "p99" -> new Tail(bytes, 0.99);
      case "p99.9" -> new Tail(bytes, 0.999);
      case "stream" -> new Stream(bytes, 0);
      case "threads" -> new Threads(bytes);
      case "allreduce" -> new AllReduce(bytes);
      case "barrier" -> new Barrier();
      case "column" -> new Column(bytes);
      case "put" -> new Put(bytes);
      case "accumulate" -> new Accumulate(bytes);
      case "jacobi" -> new Jacobi(bytes);
      case "sort" -> new Sort(bytes);
      case "mixture" -> new Mixture();
      default -> throw new IllegalArgumentException("there is no benchmark for " + order);
    };
  }

  /** Runs batches until rank 0 says that the time is up. Only the operations are timed. */
  private double turn(Benchmark benchmark, int batch, int lead, double seconds) {
    List<Double> nanos = new ArrayList<>();
    if (lead > 0) {
      time(benchmark, lead);
    }
    double end = MPI.wtime() + seconds;
    int[] again = {1};
    while (again[0] != 0) {
      nanos.add(time(benchmark, batch));
      again[0] = MPI.wtime() < end ? 1 : 0;
      MPI.COMM_WORLD.bcast(again, 1, MPI.INT, 0);
    }
    nanos.sort(null);
    return nanos.get(nanos.size() / 2);
  }

  private double time(Benchmark benchmark, int repeats) {
    benchmark.prepare(++seed);
    MPI.COMM_WORLD.barrier();
    double nanos = benchmark.time(repeats);
    benchmark.verify(seed);
    return nanos;
  }
}

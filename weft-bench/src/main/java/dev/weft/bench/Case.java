package dev.weft.bench;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One row of the table.
 *
 * @param group the name by which a user picks it
 * @param aim the highest ratio that the project is content with
 */
record Case(String group, String label, Shape shape, Work work, OptionalDouble aim) {
  private static final int KIB = 1024;
  private static final int MIB = KIB * KIB;
  private static final Work SMALL = direct("latency", 8, 2000);
  private static final Work SMALL_ARRAY = new Work("latency", 8, /* array= */ true, 2000);
  private static final Work LARGE_ARRAY = new Work("latency", MIB, /* array= */ true, 10);
  private static final Work RATE = direct("stream", 8, 50);
  private static final Work SUM = direct("allreduce", 8, 2000);

  static final List<Case> ALL =
      List.of(
          pair("latency", "latency, 8 B direct", SMALL).atMost(0.9),
          pair("latency", "latency, 8 B byte[]", SMALL_ARRAY).atMost(0.9),
          pair("latency", "latency, 1 KiB direct", direct("latency", KIB, 1000)).atMost(1.0),
          pair("latency", "latency, 64 KiB direct", direct("latency", 64 * KIB, 100)).atMost(0.9),
          pair("latency", "latency, 1 MiB direct", direct("latency", MIB, 10)).atMost(0.75),
          pair("latency", "latency, 1 MiB byte[]", LARGE_ARRAY).atMost(1.2),
          pair("tail", "latency, 8 B, p99", direct("p99", 8, 10_000)),
          pair("tail", "latency, 8 B, p99.9", direct("p99.9", 8, 10_000)),
          pair("bandwidth", "stream, 1 MiB", direct("stream", MIB, 4)),
          pair("rate", "stream, 8 B", RATE).atMost(1.0),
          pair("barrier", "barrier", direct("barrier", 0, 2000)).atMost(0.8),
          pair("allreduce", "allreduce, 8 B", SUM).atMost(0.8),
          pair("allreduce", "allreduce, 1 MiB", direct("allreduce", MIB, 10)).atMost(0.85),
          pair("window", "put and flush, 8 B", direct("put", 8, 500)).atMost(1.0),
          pair("window", "strided accumulate, 8 KiB", direct("accumulate", 8 * KIB, 10))
              .atMost(1.0),
          pair("column", "column exchange, 1000 doubles", direct("column", 8000, 100)).atMost(1.0),
          pair("programs", "Jacobi, 512 by 512", direct("jacobi", 2 * MIB, 1)).atMost(1.1),
          pair("programs", "sort, 512 Ki ints", direct("sort", 2 * MIB, 1)).atMost(1.1),
          in(Shape.THREADS, "stream, 8 B, 4 threads a rank", direct("threads", 8, 50)).atMost(1.0),
          in(Shape.CROWD, "allreduce, 8 B, 8 ranks", direct("allreduce", 8, 100)).atMost(1.0),
          in(Shape.TCP, "TCP latency, 8 B", direct("latency", 8, 200)).atMost(1.1),
          in(Shape.TCP, "TCP latency, 64 KiB", direct("latency", 64 * KIB, 50)),
          in(Shape.TCP, "TCP latency, 1 MiB", direct("latency", MIB, 5)).atMost(1.0),
          in(Shape.TCP, "TCP stream, 1 MiB", direct("stream", MIB, 2)),
          in(Shape.TCP, "TCP stream, 8 B", direct("stream", 8, 10)).atMost(0.5),
          in(Shape.MIXED, "after a mixture: latency, 8 B direct", SMALL).atMost(0.9),
          in(Shape.MIXED, "after a mixture: latency, 8 B byte[]", SMALL_ARRAY).atMost(0.9),
          in(Shape.MIXED, "after a mixture: stream, 8 B", RATE).atMost(1.0),
          in(Shape.MIXED, "after a mixture: allreduce, 8 B", SUM).atMost(0.8),
          in(Shape.FRESH, "latency after 20,000 messages, over its last", direct("latency", 8, 500))
              .atMost(1.5));

  private static Work direct(String kind, int bytes, int batch) {
    return new Work(kind, bytes, /* array= */ false, batch);
  }

  private static Case pair(String group, String label, Work work) {
    return new Case(group, label, Shape.PAIR, work, OptionalDouble.empty());
  }

  private static Case in(Shape shape, String label, Work work) {
    return new Case(
        shape.name().toLowerCase(Locale.ROOT), label, shape, work, OptionalDouble.empty());
  }

  private Case atMost(double ratio) {
    return new Case(group, label, shape, work, OptionalDouble.of(ratio));
  }

  /** A cache line passed back and forth for a small message, and one copy for a large one. */
  Optional<Work> floor() {
    if (!group.equals("latency") || work.bytes() == KIB) {
      return Optional.empty();
    }
    return Optional.of(direct(work.bytes() < KIB ? "line" : "memcpy", work.bytes(), work.batch()));
  }
}

package dev.weft.bench;

import java.util.List;
import java.util.Locale;

/**
 * One row of the table.
 *
 * @param kind what is measured
 * @param array whether Java sends from a {@code byte[]}, and not from a direct buffer
 * @param batch how many repeats are timed together
 */
record Case(String kind, int bytes, boolean array, Stack.Job job, int batch) {
  private static final int KIB = 1024;
  private static final int MIB = KIB * KIB;

  static final List<Case> ALL =
      List.of(
          direct("latency", 8, 2, 2000),
          new Case("latency", 8, /* array= */ true, new Stack.Job(2, /* tcp= */ false), 2000),
          direct("latency", KIB, 2, 1000),
          direct("latency", 64 * KIB, 2, 200),
          direct("latency", MIB, 2, 50),
          new Case("latency", MIB, /* array= */ true, new Stack.Job(2, /* tcp= */ false), 50),
          direct("bandwidth", MIB, 2, 20),
          direct("rate", 8, 2, 100),
          direct("allreduce", 8, 2, 2000),
          direct("allreduce", MIB, 2, 20),
          direct("barrier", 0, 2, 2000),
          direct("allreduce", 8, 8, 200),
          tcp("latency", 8, 200),
          tcp("latency", 64 * KIB, 50),
          tcp("latency", MIB, 20),
          tcp("bandwidth", MIB, 4),
          tcp("rate", 8, 20));

  private static Case direct(String kind, int bytes, int ranks, int batch) {
    return new Case(kind, bytes, /* array= */ false, new Stack.Job(ranks, /* tcp= */ false), batch);
  }

  private static Case tcp(String kind, int bytes, int batch) {
    return new Case(kind, bytes, /* array= */ false, new Stack.Job(2, /* tcp= */ true), batch);
  }

  /** The name by which a user picks it. */
  String group() {
    return job.tcp() ? "tcp" : kind;
  }

  /** The case as the ranks' programs take it. */
  String argument() {
    String program = kind.equals("bandwidth") || kind.equals("rate") ? "stream" : kind;
    return program + ":" + bytes + ":" + (array ? "array" : "direct") + ":" + batch;
  }

  String label() {
    String size =
        bytes >= MIB ? bytes / MIB + " MiB" : bytes >= KIB ? bytes / KIB + " KiB" : bytes + " B";
    return (job.tcp() ? "tcp " : "")
        + kind
        + (bytes == 0 ? "" : ", " + size + (array ? " byte[]" : " direct"))
        + (job.ranks() == 2 ? "" : ", " + job.ranks() + " ranks");
  }

  /** The time of one operation, in the unit that people quote for this case. */
  String format(double nanos) {
    return switch (kind) {
      case "bandwidth" -> String.format(Locale.ROOT, "%.1f GB/s", bytes / nanos);
      case "rate" -> String.format(Locale.ROOT, "%.2f M/s", 1000 / nanos);
      default -> String.format(Locale.ROOT, nanos < 10_000 ? "%.3f us" : "%.1f us", nanos / 1000);
    };
  }
}

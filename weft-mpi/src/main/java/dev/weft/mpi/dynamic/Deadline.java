package dev.weft.mpi.dynamic;

import dev.weft.mpi.core.LocalRank;
import java.time.Duration;
import java.util.Locale;

/** The end of a wait that began when this was made. */
record Deadline(LocalRank local, long startNanos, Duration limit) {
  /** Longer than any program runs. */
  static final Duration NEVER = Duration.ofNanos(Long.MAX_VALUE);

  static Deadline after(Duration limit, LocalRank local) {
    return new Deadline(local, local.nanoTime(), limit.compareTo(NEVER) < 0 ? limit : NEVER);
  }

  Duration left() {
    Duration left = limit.equals(NEVER) ? NEVER : limit.minusNanos(local.nanoTime() - startNanos);
    return left.isNegative() ? Duration.ZERO : left;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%,d ms", limit.toMillis());
  }
}

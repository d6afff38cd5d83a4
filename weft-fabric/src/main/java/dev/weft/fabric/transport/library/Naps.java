package dev.weft.fabric.transport.library;

import dev.weft.fabric.platform.Platform;

/** How long an endpoint may sleep although the library may not wake it. */
final class Naps {
  static final long SHORTEST_NANOS = 50_000;

  /** A library without a descriptor may be serving a peer's read, which shows in no completion. */
  static final long LONGEST_WHILE_SERVING_NANOS = 250_000;

  private static final long LONGEST_NANOS = 10_000_000;

  /**
   * A nap is this part of the time for which nothing has happened, and so is the delay that it can
   * add.
   */
  private static final int PARTS = 8;

  private boolean hasWorked = true;
  private long idleSinceNanos;
  private boolean isCovered;
  private long coveredUntilNanos;

  void onWork() {
    hasWorked = true;
  }

  /** Whether anything has happened since {@link #length} was last asked for. */
  boolean hasWorked() {
    return hasWorked;
  }

  long length(long nowNanos) {
    if (hasWorked) {
      hasWorked = false;
      idleSinceNanos = nowNanos;
    }
    return Math.clamp((nowNanos - idleSinceNanos) / PARTS, SHORTEST_NANOS, LONGEST_NANOS);
  }

  /**
   * Each call that leaves the engine arms it again while a thread sleeps, and must not wake one
   * that will be up in time.
   */
  long unlessCovered(long nowNanos, long nanos) {
    if (nanos == Platform.FOREVER
        || (isCovered && coveredUntilNanos - nowNanos <= nanos + SHORTEST_NANOS)) {
      return Platform.FOREVER;
    }
    isCovered = true;
    coveredUntilNanos = nowNanos + nanos;
    return nanos;
  }

  void onWaking() {
    isCovered = false;
  }
}

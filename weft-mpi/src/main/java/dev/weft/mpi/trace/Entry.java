package dev.weft.mpi.trace;

import dev.weft.fabric.platform.Platform;

/** An event on its way to the trace. Its end may be run on any thread. */
final class Entry implements Runnable {
  static final long UNDER_WAY = Long.MIN_VALUE;

  /** A {@link Wait}, a {@link Collective} or a {@link Connection}. */
  final Record what;

  final long startNanos;
  final long threadId = Thread.currentThread().threadId();
  final String threadName = Thread.currentThread().getName();
  volatile long endNanos = UNDER_WAY;

  /** What pairs the start of a request with its end. Only the writer uses it. */
  long serial;

  private final Platform platform;

  Entry(Record what, long startNanos, Platform platform) {
    this.what = what;
    this.startNanos = startNanos;
    this.platform = platform;
  }

  /** Ends it. */
  @Override
  public void run() {
    endNanos = platform.nanoTime();
  }
}

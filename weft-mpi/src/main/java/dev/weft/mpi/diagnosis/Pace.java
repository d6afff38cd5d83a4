package dev.weft.mpi.diagnosis;

import dev.weft.fabric.engine.Pulse;
import org.jspecify.annotations.Nullable;

/** Tells from one pulse after another whether the application polls, and nothing comes of it. */
final class Pace {
  /** The serial of the wait that stands for polling. Those of real waits count from 1. */
  static final long POLLING = 0;

  /** A loop has ended if it has been silent for this long, and for longer than it ever was. */
  private static final long LEAST_SILENCE_NANOS = 1_000_000_000;

  private long frames;
  private int polls;
  private boolean hasPolled;
  private long firstNanos;
  private long lastNanos;
  private long longestGapNanos;

  // For any thread to read.
  private volatile Pulse.@Nullable Poll poller;
  private volatile long pollingNanos;

  /** Returns whether the application has polled since the last pulse, and no frame has moved. */
  boolean observe(Pulse pulse, long nowNanos) {
    boolean isFruitless = pulse.frames() == frames && pulse.fruitlessPolls() != polls;
    if (pulse.frames() != frames) {
      hasPolled = false;
      poller = null;
      pollingNanos = 0;
    } else if (isFruitless && !hasPolled) {
      hasPolled = true;
      firstNanos = lastNanos = nowNanos;
      longestGapNanos = 0;
    } else if (isFruitless) {
      longestGapNanos = Math.max(longestGapNanos, nowNanos - lastNanos);
      lastNanos = nowNanos;
      poller = pulse.poll();
      pollingNanos = nowNanos - firstNanos;
    } else if (nowNanos - lastNanos > Math.max(LEAST_SILENCE_NANOS, 2 * longestGapNanos)) {
      poller = null;
    }
    frames = pulse.frames();
    polls = pulse.fruitlessPolls();
    return isFruitless;
  }

  /** The call that keeps polling, if one does. */
  Pulse.@Nullable Poll poller() {
    return poller;
  }

  /** From the first poll since the last frame, to the latest. */
  long pollingNanos() {
    return pollingNanos;
  }
}

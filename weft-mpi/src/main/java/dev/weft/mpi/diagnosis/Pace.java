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
  private volatile @Nullable Thread poller;
  private volatile long pollingNanos;

  void observe(Pulse pulse, long nowNanos) {
    if (pulse.frames() != frames) {
      hasPolled = false;
      poller = null;
      pollingNanos = 0;
    } else if (pulse.fruitlessPolls() != polls && !hasPolled) {
      hasPolled = true;
      firstNanos = lastNanos = nowNanos;
      longestGapNanos = 0;
    } else if (pulse.fruitlessPolls() != polls) {
      longestGapNanos = Math.max(longestGapNanos, nowNanos - lastNanos);
      lastNanos = nowNanos;
      poller = pulse.lastPoller();
      pollingNanos = nowNanos - firstNanos;
    } else if (nowNanos - lastNanos > Math.max(LEAST_SILENCE_NANOS, 2 * longestGapNanos)) {
      poller = null;
    }
    frames = pulse.frames();
    polls = pulse.fruitlessPolls();
  }

  /** The thread that keeps polling, if one does. */
  @Nullable Thread poller() {
    return poller;
  }

  /** From the first poll since the last frame, to the latest. */
  long pollingNanos() {
    return pollingNanos;
  }
}

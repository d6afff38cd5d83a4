package dev.weft.mpi.diagnosis;

import dev.weft.fabric.engine.Pulse;
import org.jspecify.annotations.Nullable;

/**
 * Tells from one pulse after another whether frames move, and whether the application polls in
 * vain.
 */
final class Polling {
  /** The serial of the wait that stands for polling. Those of real waits count from 1. */
  static final long SERIAL = 0;

  /**
   * A loop has ended if it has been silent for this long, for longer than it ever was, and for an
   * eighth of its age.
   */
  private static final long LEAST_SILENCE_NANOS = 1_000_000_000;

  private int polls;
  private boolean hasPolled;
  private long firstNanos;
  private long lastNanos;
  private long longestGapNanos;
  private long movedNanos;

  // For any thread to read.
  private volatile Pulse.@Nullable Poll poller;
  private volatile long pollingNanos;
  private volatile long quietNanos;
  private volatile long frames = -1;

  /** Returns whether the application has polled since the last pulse, and no frame has moved. */
  boolean observe(Pulse pulse, long nowNanos) {
    boolean isFruitless = pulse.frames() == frames && pulse.fruitlessPolls() != polls;
    if (pulse.frames() != frames) {
      hasPolled = false;
      movedNanos = nowNanos;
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
    } else if (nowNanos - lastNanos
        > Math.max(LEAST_SILENCE_NANOS, 2 * longestGapNanos) + pollingNanos / 8) {
      poller = null;
    }
    quietNanos = nowNanos - movedNanos;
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

  /** For how long no frame has moved, at least, if there have been so many. */
  long quietNanos(long framesNow) {
    return framesNow == frames ? quietNanos : 0;
  }
}

package dev.weft.mpi.foreign;

import dev.weft.fabric.platform.Platform;
import java.util.function.BooleanSupplier;

/** Timed waits that an interrupt does not cut short. */
final class Patience {
  private Patience() {}

  /**
   * Returns whether the condition came true in time.
   *
   * @param lookNanos how often to look, unless the thread is unparked
   */
  static boolean await(
      Platform platform, BooleanSupplier condition, long limitNanos, long lookNanos) {
    long endNanos = platform.nanoTime() + limitNanos;
    boolean interrupted = false;
    while (!condition.getAsBoolean() && endNanos - platform.nanoTime() > 0) {
      interrupted |= Thread.interrupted();
      platform.park(Math.min(lookNanos, endNanos - platform.nanoTime()));
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return condition.getAsBoolean();
  }

  static void sleep(Platform platform, long nanos) {
    await(platform, () -> false, nanos, nanos);
  }
}

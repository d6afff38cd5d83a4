package dev.weft.mpi.foreign;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;

/**
 * Bounds start-up. A fence does not say who is missing, and Slurm and Hydra let it wait for ever
 * for a rank that has exited without opening a session.
 */
final class StartWatch {
  /**
   * Ranks give up one after another, so that the first can end the job before many say the same.
   */
  private static final long STAGGER_NANOS = 500_000_000;

  private final Platform platform;
  private final Thread thread;
  private volatile boolean isOver;

  StartWatch(int rank, Settings settings, Platform platform, Exit exit) {
    this.platform = platform;
    long stallSeconds = rank == 0 ? settings.number(Setting.STALL_SECONDS) : 0;
    long limitSeconds = settings.number(Setting.START_SECONDS);
    thread =
        platform.startThread("weft-start", () -> watch(rank, stallSeconds, limitSeconds, exit));
  }

  private void watch(int rank, long stallSeconds, long limitSeconds, Exit exit) {
    long startNanos = platform.nanoTime();
    if (stallSeconds > 0
        && (limitSeconds == 0 || stallSeconds < limitSeconds)
        && lastsUntil(startNanos + SECONDS.toNanos(stallSeconds))) {
      Notes.print("stall: " + hasWaited(rank, stallSeconds));
    }
    long staggerNanos = STAGGER_NANOS * (Integer.SIZE - Integer.numberOfLeadingZeros(rank));
    if (limitSeconds > 0 && lastsUntil(startNanos + SECONDS.toNanos(limitSeconds) + staggerNanos)) {
      exit.endJob(
          1,
          hasWaited(rank, limitSeconds)
              + ", and gives up. One may have ended before that, which the launcher does not tell. "
              + Setting.START_SECONDS.variable()
              + " sets the limit.");
    }
  }

  private static String hasWaited(int rank, long seconds) {
    return "rank "
        + rank
        + " has waited for "
        + seconds
        + " s for the other ranks to call Session.open or MPI.Init";
  }

  private boolean lastsUntil(long endNanos) {
    return !Patience.await(
        platform, () -> isOver, endNanos - platform.nanoTime(), Platform.FOREVER);
  }

  void stop() {
    isOver = true;
    platform.unpark(thread);
  }
}

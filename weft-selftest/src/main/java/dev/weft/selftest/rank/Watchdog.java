package dev.weft.selftest.rank;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Ends the process if it stops getting anywhere, as when another rank hangs or is stopped. */
final class Watchdog {
  private final Semaphore signs = new Semaphore(0);

  private Watchdog() {}

  static Watchdog start(Duration limit) {
    Watchdog watchdog = new Watchdog();
    Thread.ofPlatform().daemon().name("watchdog").start(() -> watchdog.watch(limit));
    return watchdog;
  }

  void onProgress() {
    signs.release();
  }

  private void watch(Duration limit) {
    try {
      while (signs.tryAcquire(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        signs.drainPermits();
      }
    } catch (InterruptedException _) {
      return;
    }
    System.err.println(
        "weft: the selftest's processes have not heard from each other for "
            + limit.toSeconds()
            + " s");
    System.exit(1);
  }
}

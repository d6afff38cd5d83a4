package dev.weft.mpi.diagnosis;

import dev.weft.fabric.engine.Pulse;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.core.LocalRank;

/** The thread that looks at a rank several times a second, and answers other ranks in between. */
public final class Watchdog {
  private static final long TICK_NANOS = 125_000_000;

  private final LocalRank local;
  private final Platform platform;
  private final Polling polling = new Polling();
  private final Clerk clerk;
  private final Informant informant;
  private final Coordinator coordinator;

  private Watchdog(LocalRank local, boolean promisesOneThread) {
    this.local = local;
    platform = local.platform();
    clerk = new Clerk(local, polling, promisesOneThread);
    informant = new Informant(local, clerk, polling);
    coordinator = new Coordinator(local);
  }

  /**
   * Watches a rank until its session has closed.
   *
   * @param promisesOneThread whether the program has said that only the opener makes calls
   */
  public static void start(LocalRank local, boolean promisesOneThread) {
    Thread thread =
        local
            .platform()
            .startThread("weft-watch", () -> new Watchdog(local, promisesOneThread).run());
    local.postbox().ringWith(() -> local.platform().unpark(thread));
    local.onClose(() -> local.platform().unpark(thread));
  }

  private void run() {
    Runnable closeReception = Reception.open(local, clerk);
    long tickNanos = platform.nanoTime();
    while (!local.engine().inspector().hasClosed()) {
      // An application that interrupts every thread must not make this one spin.
      Thread.interrupted();
      try {
        boolean hadNote = local.postbox().deliverOne();
        long now = platform.nanoTime();
        if (now - tickNanos >= 0) {
          tickNanos = now + TICK_NANOS;
          tick(now);
        } else if (!hadNote) {
          platform.park(tickNanos - now);
        }
      } catch (OutOfMemoryError _) {
        // The application's to deal with. There may be room at the next tick.
        platform.park(TICK_NANOS);
      } catch (RuntimeException | LinkageError | StackOverflowError failure) {
        local.bootstrap().note("diagnosis has failed, and may miss a hang: " + failure);
        platform.park(TICK_NANOS);
      }
    }
    closeReception.run();
  }

  private void tick(long nowNanos) {
    Pulse pulse = local.engine().inspector().pulse();
    if (polling.observe(pulse, nowNanos)) {
      local.engine().inspector().samplePoll();
    }
    if (!local.isClosed()) {
      informant.tick(pulse, nowNanos);
      coordinator.tick(nowNanos);
    } else {
      informant.tickWhileClosing(nowNanos);
    }
  }
}

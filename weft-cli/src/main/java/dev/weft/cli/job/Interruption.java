package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weft.fabric.linux.Host;
import dev.weft.fabric.linux.Libc;
import java.util.concurrent.CountDownLatch;

/** While open, turns SIGINT, SIGTERM and SIGHUP into an orderly end of the job. */
final class Interruption implements AutoCloseable {
  /** After this the JVM exits, stalled reader or not, and leaves the rest to the janitor. */
  private static final long PATIENCE_MILLIS = 1500;

  private static final int SIGINT = 2;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook;

  /** The second task runs if the job has not ended in time, and must not wait. */
  Interruption(Runnable stopJob, Runnable giveUp) {
    hook = new Thread(() -> holdExit(stopJob, giveUp), "weft-interruption");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void holdExit(Runnable stopJob, Runnable giveUp) {
    stopJob.run();
    try {
      if (!closed.await(PATIENCE_MILLIS, MILLISECONDS)) {
        giveUp.run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (Host.isSupported() && cameFromSigint()) {
      // A shell leaves a loop only if its command died of SIGINT, and not if it exited with 130.
      new Libc().dieOf(SIGINT);
    }
  }

  /** The JVM tells a hook nothing, but names the thread that started the shutdown. */
  private static boolean cameFromSigint() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("SIGINT handler"));
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook is running, and has just been let go.
    }
  }
}

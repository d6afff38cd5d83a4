package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;

/** While open, turns SIGINT, SIGTERM and SIGHUP into an orderly end of the job. */
final class Interruption implements AutoCloseable {
  /** After this the JVM exits, stalled reader or not, and leaves the rest to the janitor. */
  private static final long PATIENCE_MILLIS = 1500;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook;

  Interruption(Runnable stopJob) {
    hook = new Thread(() -> holdExit(stopJob), "weft-interruption");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void holdExit(Runnable stopJob) {
    stopJob.run();
    try {
      var _ = closed.await(PATIENCE_MILLIS, MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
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

package dev.weft.mpi.foreign;

import dev.weft.fabric.linux.OwnProcess;
import dev.weft.fabric.platform.Platform;
import java.io.IOException;

/**
 * How a rank's process ends. The launcher hears that all is well only as the JVM exits, and not
 * when the session closes: an exception closes it on its way out, and must still be able to end the
 * job.
 */
final class Exit {
  /** How long the launcher may take to read the last output, and to answer. */
  private static final long LAUNCHER_NANOS = 5_000_000_000L;

  /** How long a shutdown hook of the program's may take to close the session. */
  private static final long HOOK_NANOS = 2_000_000_000;

  private static final long LOOK_NANOS = 2_000_000;

  private final Pmi pmi;
  private final Platform platform;
  private volatile String name;
  private volatile boolean hasLeft;

  Exit(Pmi pmi, Platform platform) {
    this.pmi = pmi;
    this.platform = platform;
    name = "rank " + pmi.rank();
  }

  void rename(String withHost) {
    name = withHost;
  }

  void onLeave() {
    hasLeft = true;
  }

  /**
   * Runs as the JVM exits. Without a close Hydra would end the job with status 0, and Slurm not at
   * all. A hook cannot learn the status of the exit, so that is lost.
   */
  void onShutdown() {
    if (!hasLeft && isSignalled()) {
      return;
    }
    if (!Patience.await(platform, () -> hasLeft, HOOK_NANOS, LOOK_NANOS)) {
      abort(1, "exited without closing its session (Session.close or MPI.Finalize)");
    }
    finish();
  }

  /** The status says so itself then, and the launcher is the likely sender. */
  private static boolean isSignalled() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().matches("SIG[A-Z]+ handler"));
  }

  private synchronized void finish() {
    withinLimit(
        () -> {
          try {
            pmi.finish();
          } catch (IOException noLauncher) {
            // Nobody is left to mind.
          }
        });
  }

  /** As {@link #endJob}. The cause completes the sentence "rank 2 ...". */
  void abort(int status, String cause) {
    endJob(status, name + " " + cause);
  }

  /** Does not return, and neither does any later call. */
  synchronized void endJob(int code, String report) {
    int status = (code & 0xFF) == 0 ? 1 : code & 0xFF;
    try {
      withinLimit(
          () -> {
            System.out.flush();
            Notes.print(report);
            System.err.flush();
            // What the launcher has not read when it ends the job is lost.
            OwnProcess process = new OwnProcess();
            Patience.await(platform, () -> !process.hasUnreadOutput(), LAUNCHER_NANOS, LOOK_NANOS);
          });
      withinLimit(
          () -> {
            OwnProcess process = new OwnProcess();
            try {
              pmi.abort(status);
            } catch (IOException noLauncher) {
              // The other ranks see this one die.
            }
            // At once, since Slurm takes a status only from a task that it has not yet killed.
            process.exit(status);
          });
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  /** For what may block for good when the launcher is stopped, or on a host that is cut off. */
  private void withinLimit(Runnable step) {
    Thread thread;
    try {
      thread = platform.startThread("weft-exit", step);
    } catch (OutOfMemoryError noThread) {
      step.run();
      return;
    }
    Patience.await(platform, () -> !thread.isAlive(), LAUNCHER_NANOS, LOOK_NANOS);
  }
}

package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.error.Face;
import java.lang.Thread.UncaughtExceptionHandler;
import org.jspecify.annotations.Nullable;

/** Ends the job when main throws. Left alone, the JVM would wait for every other thread. */
public record MainThreadWatch(Bootstrap bootstrap, UncaughtExceptionHandler previous)
    implements UncaughtExceptionHandler {
  /** The line that matters is the one that has called these. */
  private static final String OF_ASSERTIONS = "org\\.(junit|assertj|hamcrest)\\..*";

  static void install(Bootstrap bootstrap) {
    Thread main = mainThread();
    UncaughtExceptionHandler previous = main.getUncaughtExceptionHandler();
    if (previous != null) {
      main.setUncaughtExceptionHandler(new MainThreadWatch(bootstrap, previous));
    }
  }

  private static Thread mainThread() {
    if (!Thread.currentThread().getName().equals("main")) {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals("main")) {
          return thread;
        }
      }
    }
    return Thread.currentThread();
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    try {
      boolean hasOwnHandler =
          !(previous instanceof ThreadGroup) || Thread.getDefaultUncaughtExceptionHandler() != null;
      if (!hasOwnHandler && isOfPeer(thrown)) {
        // The cause is at another rank, whose stack must not be buried under everyone else's.
        System.err.println(thrown.getMessage());
      } else {
        previous.uncaughtException(thread, thrown);
      }
      if (isOfPeer(thrown) || isOfPeer(thrown.getCause())) {
        bootstrap.awaitCause();
      }
    } finally {
      bootstrap.abort(1, "threw " + summary(thrown));
    }
  }

  private static boolean isOfPeer(@Nullable Throwable thrown) {
    return thrown instanceof MpiException error
        && (error.errorClass() == ErrorClass.PEER || error.errorClass() == ErrorClass.PEER_DIED);
  }

  /** The exception and its line, to follow "rank 2 threw". */
  public static String summary(Throwable thrown) {
    String firstLine = thrown.toString().lines().findFirst().orElse("");
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getClassName().startsWith("dev.weft.mpi.")
          || thrown.getClass().isAnnotationPresent(Face.class)) {
        // The library's own messages have the user's line in them already.
        return firstLine;
      }
      String module = frame.getModuleName();
      if ((module == null || !module.startsWith("java."))
          && frame.getFileName() != null
          && !frame.getClassName().matches(OF_ASSERTIONS)) {
        return firstLine + " at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return firstLine;
  }
}

package mpi;

import java.io.PrintWriter;
import java.io.StringWriter;

/** What a failed call does: end the job, or throw. */
public final class Errhandler {
  private final boolean fatal;

  Errhandler(boolean fatal) {
    this.fatal = fatal;
  }

  /** Ends the job with the error's class as its status, or else returns the error to be thrown. */
  MPIException handle(MPIException error) {
    if (fatal && Lifecycle.hasStarted() && !Lifecycle.hasFinished()) {
      // One write, so that the stack stays in one piece beside those of other ranks.
      StringWriter stack = new StringWriter();
      error.printStackTrace(new PrintWriter(stack));
      System.err.print(stack);
      String cause =
          String.valueOf(error.getMessage()).replaceFirst("^rank \\d+( of job \\d+)?: ", "");
      Lifecycle.running().abort(error.getErrorClass(), "failed: " + cause);
    }
    return error;
  }
}

package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Face;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The error handler that a communicator, a window or a file has at present. */
@Face
final class Handler {
  private volatile Errhandler errhandler;

  Handler(Errhandler errhandler) {
    this.errhandler = errhandler;
  }

  /** For errors that belong to no handle. */
  static Handler ofWorld() {
    return MPI.COMM_WORLD.handler;
  }

  Errhandler get() {
    return errhandler;
  }

  void set(@Nullable Errhandler errhandler) {
    this.errhandler = required(errhandler, ErrorClass.ARGUMENT, "an error handler");
  }

  /** Ends the job, or returns the exception to throw, as the error handler says. */
  MPIException handle(MpiException failure) {
    return errhandler.handle(new MPIException(failure));
  }

  /**
   * Handles an error of the dialect's own.
   *
   * @param predicate completes a sentence whose subject is the call
   */
  MPIException raise(int errorClass, String predicate) {
    MpiException worded = Lifecycle.errors().of(ErrorClass.ARGUMENT, predicate);
    return errhandler.handle(new MPIException(errorClass, String.valueOf(worded.getMessage())));
  }

  /** Ends the job with this status if errors are fatal, and otherwise does nothing. */
  void call(int errorCode) {
    MPIException _ = raise(errorCode, "was given error code " + errorCode);
  }

  /** Handles whatever error the work ends in. Not for hot paths. */
  <T extends @Nullable Object> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  <T> T required(@Nullable T argument, ErrorClass errorClass, String what) {
    if (argument == null) {
      throw handle(Lifecycle.errors().isNull(errorClass, what));
    }
    return argument;
  }

  <T> T required(@Nullable T argument, String what) {
    return required(argument, ErrorClass.ARGUMENT, what);
  }

  /** An array that has at least so many entries. */
  int[] required(int @Nullable [] array, int length, String what) {
    if (length == 0 && array == null) {
      return new int[0];
    }
    int[] given = required(array, what);
    checkLength(given.length, length, what);
    return given;
  }

  void checkLength(int given, int needed, String what) {
    if (given < needed) {
      throw raise(MPI.ERR_ARG, "needs " + needed + " " + what + ", but was given " + given);
    }
  }

  /** A name for a handle, cut to what MPI keeps of it. */
  String name(@Nullable String name) {
    String given = required(name, "a name");
    return given.substring(0, Math.min(given.length(), MPI.MAX_OBJECT_NAME - 1));
  }
}

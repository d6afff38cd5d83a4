package mpi;

import dev.weft.mpi.error.Face;

/** An error in a call. Its message names the rank, the call, the program's line and the cause. */
@Face
public class MPIException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** An exception without a message. */
  public MPIException() {}

  /** An exception with this message. */
  public MPIException(String message) {
    super(message);
  }

  /** An exception with this cause. */
  public MPIException(Throwable cause) {
    super(cause);
  }
}

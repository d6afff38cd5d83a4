package dev.weft.mpi;

/**
 * A call that failed. The message names the rank, the call and its line, the value and the limit. A
 * call that is refused for its arguments has sent nothing, and may be made again.
 */
public final class MpiException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What the error is about. */
  private final ErrorClass errorClass;

  /** An error of this class, with this message. */
  public MpiException(ErrorClass errorClass, String message) {
    super(message);
    this.errorClass = errorClass;
  }

  /** What the error is about. */
  public ErrorClass errorClass() {
    return errorClass;
  }
}

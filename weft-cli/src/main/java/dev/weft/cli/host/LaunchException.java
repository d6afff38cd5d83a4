package dev.weft.cli.host;

/** A reason why a command cannot go on, in words for the user, with the exit status to give. */
public final class LaunchException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int FAILURE = 1;
  private static final int USAGE = 2;

  private final int status;

  public LaunchException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** The command line is wrong. */
  public static LaunchException usage(String message) {
    return new LaunchException(USAGE, message);
  }

  /** The command line is right, but cannot be carried out. */
  public static LaunchException failure(String message) {
    return new LaunchException(FAILURE, message);
  }

  public int status() {
    return status;
  }
}

package mpi;

/**
 * What an error does. There are two: {@link MPI#ERRORS_RETURN} and {@link MPI#ERRORS_ARE_FATAL}.
 */
public final class Errhandler {
  static final Errhandler RETURN = new Errhandler(false);
  static final Errhandler FATAL = new Errhandler(true);

  final boolean isFatal;

  private Errhandler(boolean isFatal) {
    this.isFatal = isFatal;
  }
}

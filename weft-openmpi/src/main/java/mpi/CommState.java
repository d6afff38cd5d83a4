package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.error.Face;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Comm} holds. That class has more methods than one file should, so it inherits them
 * from a chain of classes that starts here. None of them may be final: the compiler then repeats
 * each in {@code Comm}, where reflection can call it.
 */
@Face
abstract class CommState {
  final Handler handler;

  /** Null before Init, and in a communicator that is null. */
  private volatile @Nullable Context context;

  CommState(@Nullable Context context, Errhandler errhandler) {
    this.context = context;
    handler = new Handler(errhandler);
  }

  public int getRank() throws MPIException {
    return context().rank();
  }

  public int getSize() throws MPIException {
    return context().size();
  }

  public boolean isNull() {
    return context == null && Lifecycle.hasStarted();
  }

  public Errhandler getErrhandler() throws MPIException {
    context();
    return handler.get();
  }

  public void setErrhandler(Errhandler errhandler) throws MPIException {
    context();
    handler.set(errhandler);
  }

  /** Ends the job with this status if errors are fatal, and otherwise returns. */
  public void callErrhandler(int errorCode) throws MPIException {
    context();
    handler.call(errorCode);
  }

  final void attach(@Nullable Context context) {
    this.context = context;
  }

  final Context context() {
    Context held = context;
    if (held == null || held.local().isClosed()) {
      Lifecycle.running();
      throw Lifecycle.raise(
          ErrorClass.COMMUNICATOR,
          "was given a communicator that is null: it has been freed, or this rank was left out of it");
    }
    return held;
  }

  final Call begin() {
    try {
      return context().begin();
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** Ends the job, or returns the exception to throw, as the error handler says. */
  final MPIException handle(MpiException failure) {
    return handler.handle(failure);
  }

  final Request started(Transfer transfer) {
    try {
      return new Request(handler, transfer.startNew());
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }
}

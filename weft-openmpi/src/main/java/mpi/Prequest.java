package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.core.Transfers;
import dev.weft.mpi.error.Face;

/** A send or receive that can be started again and again. */
@Face
public final class Prequest extends Request {
  Prequest(Handler handler, Transfer transfer) {
    super(handler, transfer);
  }

  /** Starts the operation, which must not be under way. */
  public void start() throws MPIException {
    try {
      required().start();
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** Starts the requests in order. If one of them cannot be started, none is. */
  public static void startAll(Prequest[] requests) throws MPIException {
    try {
      Transfers.checkDistinct(transfers(requests));
    } catch (MpiException failure) {
      throw MPI.COMM_WORLD.handle(failure);
    }
    for (int i = 0; i < requests.length; i++) {
      if (requests[i] == null) {
        throw MPI.COMM_WORLD.handle(
            Lifecycle.errors().isNull(ErrorClass.REQUEST, "a request at index " + i));
      }
      requests[i].checkStartable();
    }
    for (Prequest request : requests) {
      request.start();
    }
  }

  private void checkStartable() {
    try {
      required().checkStartable();
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  @Override
  boolean isPersistent() {
    return true;
  }
}

package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Face;
import java.util.function.Supplier;

/** A send or receive that can be started again and again. A send reads its array at each start. */
@Face
public class Prequest extends Request {
  private final Supplier<MpjMessage> messages;
  private volatile boolean hasStarted;

  Prequest(Supplier<MpjMessage> messages) {
    super(null);
    this.messages = messages;
    MpjJob.guard(messages); // Bad arguments are refused where they are given.
  }

  /** Starts it. The last start must have been completed. */
  public void Start() throws MPIException {
    if (active.get() != null) {
      throw MpjJob.raise(
          ErrorClass.REQUEST,
          "was given a request that is still active: wait for it or test it first");
    }
    active.set(MpjJob.guard(() -> messages.get().start()));
    hasStarted = true;
  }

  /** Starts each in turn. */
  public static void Startall(Prequest[] requests) throws MPIException {
    for (Prequest request : MpjJob.required(requests, "requests")) {
      MpjJob.required(request, "a request").Start();
    }
  }

  /** Whether it has been started, and the last start has been completed. */
  @Override
  public boolean Is_null() {
    return hasStarted && super.Is_null();
  }
}

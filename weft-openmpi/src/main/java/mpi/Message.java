package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Claim;
import dev.weft.mpi.core.Duty;
import dev.weft.mpi.error.Face;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe has set aside, to be received once. */
@Face
public final class Message {
  private @Nullable Claim<Status> claim;
  private @Nullable Duty duty;
  private Comm comm = MPI.COMM_WORLD;

  /** A null message, for a probe to fill. */
  public Message() {}

  /** Whether this holds no message. */
  public boolean isNull() {
    return claim == null;
  }

  /** Whether this is the result of probing {@link MPI#PROC_NULL}. */
  public boolean isNoProc() {
    return claim != null && claim.isFromNoRank();
  }

  /** Waits for a message and holds it, so that no other call can receive it. */
  public Status mProbe(int source, int tag, Comm comm) throws MPIException {
    return Objects.requireNonNull(probe(source, tag, comm, /* wait= */ true));
  }

  /** The status, or null if there is no such message yet. */
  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    return probe(source, tag, comm, /* wait= */ false);
  }

  /** Receives the message that this holds. */
  public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    Claim<Status> held = required();
    try (Call call = held.begin()) {
      Datatype.bind(call.output(), buf, count, type);
      letGo();
      return held.receive(call);
    } catch (MpiException failure) {
      throw comm.handle(failure);
    }
  }

  /** Starts to receive the message that this holds into a buffer. */
  public Request imRecv(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return imRecv((Object) buf, count, type);
  }

  /** Starts to receive the message that this holds into any memory, arrays included. */
  public Request imRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    Claim<Status> held = required();
    try (Call call = held.begin()) {
      Datatype.bind(call.output(), buf, count, type);
      Request request = new Request(comm.handler, held.startReceive(call));
      letGo();
      return request;
    } catch (MpiException failure) {
      throw comm.handle(failure);
    }
  }

  private @Nullable Status probe(int source, int tag, @Nullable Comm given, boolean wait) {
    Comm on = Comm.required(given);
    try (Call call = on.begin()) {
      Claim<Status> found = Claim.probe(on.context(), call, source, tag, wait, Status.FACTORY);
      if (found == null) {
        return null;
      }
      claim = found;
      duty = found.context().local().checks().ledger().claim(found);
      comm = on;
      return found.status();
    } catch (MpiException failure) {
      throw on.handle(failure);
    }
  }

  private void letGo() {
    claim = null;
    if (duty != null) {
      duty.discharge();
    }
  }

  private Claim<Status> required() {
    Lifecycle.running();
    if (claim == null) {
      throw comm.handle(
          Lifecycle.errors()
              .of(ErrorClass.REQUEST, "was given a message that is null: probe for one first"));
    }
    return claim;
  }
}

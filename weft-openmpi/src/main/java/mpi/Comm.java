package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Face;
import dev.weft.mpi.core.PointToPoint;
import dev.weft.mpi.core.Transfer;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A communicator. A buffer is a primitive array, an NIO buffer or a {@code MemorySegment}. Data
 * starts at its index 0: position, limit and byte order are ignored and left alone.
 *
 * <p>Open MPI's non-blocking calls take only a {@code Buffer}. Those signatures stay, for the class
 * files that were compiled against them, each beside one that takes any memory.
 */
@Face
public class Comm implements Freeable, Cloneable {
  /** Null before Init, and in a communicator that is null. */
  private volatile @Nullable Context context;

  private volatile Errhandler errhandler;

  Comm(@Nullable Context context, Errhandler errhandler) {
    this.context = context;
    this.errhandler = errhandler;
  }

  public final int getRank() throws MPIException {
    return context().rank();
  }

  public final int getSize() throws MPIException {
    return context().size();
  }

  public final boolean isNull() {
    return context == null && Lifecycle.hasStarted();
  }

  public final Errhandler getErrhandler() throws MPIException {
    context();
    return errhandler;
  }

  public final void setErrhandler(Errhandler errhandler) throws MPIException {
    context();
    if (errhandler == null) {
      throw handle(Lifecycle.errors().isNull(ErrorClass.ARGUMENT, "an error handler"));
    }
    this.errhandler = errhandler;
  }

  /** Ends every rank of the job, with this exit status. */
  public final void abort(int errorcode) throws MPIException {
    context().local().abort(errorcode, "called abort(" + errorcode + ")");
  }

  @Override
  public Comm clone() {
    return dup();
  }

  public Comm dup() throws MPIException {
    return new Comm(duplicate(), errhandler);
  }

  /** Makes this communicator null. Operations that are under way go on. */
  @Override
  public final void free() throws MPIException {
    if (context().isPredefined()) {
      throw handle(
          Lifecycle.errors()
              .of(
                  ErrorClass.COMMUNICATOR,
                  "cannot free " + context().name() + ", which lives until MPI.Finalize"));
    }
    context = null;
  }

  public final void send(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    sendIn(SendMode.STANDARD, buf, count, type, dest, tag);
  }

  public final void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    sendIn(SendMode.BUFFERED, buf, count, type, dest, tag);
  }

  public final void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    sendIn(SendMode.SYNCHRONOUS, buf, count, type, dest, tag);
  }

  public final void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    sendIn(SendMode.READY, buf, count, type, dest, tag);
  }

  public final Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return iSend((Object) buf, count, type, dest, tag);
  }

  public final Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(sending(SendMode.STANDARD, buf, count, type, dest, tag));
  }

  public final Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return ibSend((Object) buf, count, type, dest, tag);
  }

  public final Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(sending(SendMode.BUFFERED, buf, count, type, dest, tag));
  }

  public final Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return isSend((Object) buf, count, type, dest, tag);
  }

  public final Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(sending(SendMode.SYNCHRONOUS, buf, count, type, dest, tag));
  }

  public final Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return irSend((Object) buf, count, type, dest, tag);
  }

  public final Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(sending(SendMode.READY, buf, count, type, dest, tag));
  }

  public final Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sendInit((Object) buf, count, type, dest, tag);
  }

  public final Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(this, sending(SendMode.STANDARD, buf, count, type, dest, tag));
  }

  public final Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return bSendInit((Object) buf, count, type, dest, tag);
  }

  public final Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(this, sending(SendMode.BUFFERED, buf, count, type, dest, tag));
  }

  public final Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sSendInit((Object) buf, count, type, dest, tag);
  }

  public final Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(this, sending(SendMode.SYNCHRONOUS, buf, count, type, dest, tag));
  }

  public final Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return rSendInit((Object) buf, count, type, dest, tag);
  }

  public final Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(this, sending(SendMode.READY, buf, count, type, dest, tag));
  }

  public final Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.output(), buf, count, type);
      return PointToPoint.receive(context(), call, source, tag, Status.FACTORY);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return iRecv((Object) buf, count, type, source, tag);
  }

  public final Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return started(receiving(buf, count, type, source, tag));
  }

  public final Prequest recvInit(
      @Nullable Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
    return recvInit((Object) buf, count, type, source, tag);
  }

  public final Prequest recvInit(
      @Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
    return new Prequest(this, receiving(buf, count, type, source, tag));
  }

  public final Status sendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      Datatype.bind(call.output(), recvbuf, recvcount, recvtype);
      return PointToPoint.sendReceive(
          context(), call, dest, sendtag, source, recvtag, Status.FACTORY);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final Status sendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return sendRecv(buf, count, type, dest, sendtag, buf, count, type, source, recvtag);
  }

  public final Status probe(int source, int tag) throws MPIException {
    return Objects.requireNonNull(peek(source, tag, /* wait= */ true));
  }

  /** The status, or null if there is no such message yet. */
  public final @Nullable Status iProbe(int source, int tag) throws MPIException {
    return peek(source, tag, /* wait= */ false);
  }

  public final void barrier() throws MPIException {
    try (Call call = begin()) {
      Collectives.barrier(context(), call);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final void bcast(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(context().isRoot(root) ? call.input() : call.output(), buf, count, type);
      Collectives.bcast(context(), call, root);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final void gather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      if (context().isRoot(root)) {
        Datatype.bindBlocks(call.output(), recvbuf, recvcount, getSize(), recvtype);
      }
      Collectives.gather(context(), call, root);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** In place: the root's block is in its slot, and the others send from index 0. */
  public final void gather(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    try (Call call = begin()) {
      if (context().isRoot(root)) {
        Datatype.bindBlocks(call.output(), buf, count, getSize(), type);
      } else {
        Datatype.bind(call.input(), buf, count, type);
      }
      Collectives.gather(context(), call, root);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final void scatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    try (Call call = begin()) {
      if (context().isRoot(root)) {
        Datatype.bindBlocks(call.input(), sendbuf, sendcount, getSize(), sendtype);
      }
      Datatype.bind(call.output(), recvbuf, recvcount, recvtype);
      Collectives.scatter(context(), call, root);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** In place: the root's block stays in its slot, and the others receive at index 0. */
  public final void scatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    try (Call call = begin()) {
      if (context().isRoot(root)) {
        Datatype.bindBlocks(call.input(), buf, count, getSize(), type);
      } else {
        Datatype.bind(call.output(), buf, count, type);
      }
      Collectives.scatter(context(), call, root);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final void allGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.input(), sendbuf, sendcount, sendtype);
      Datatype.bindBlocks(call.output(), recvbuf, recvcount, getSize(), recvtype);
      Collectives.allGather(context(), call);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** In place: each rank's block is in its slot. */
  public final void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
    try (Call call = begin()) {
      Datatype.bindBlocks(call.output(), buf, count, getSize(), type);
      Collectives.allGather(context(), call);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final void allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bindBlocks(call.input(), sendbuf, sendcount, getSize(), sendtype);
      Datatype.bindBlocks(call.output(), recvbuf, recvcount, getSize(), recvtype);
      Collectives.allToAll(context(), call);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final void reduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.input(), sendbuf, count, type);
      if (context().isRoot(root)) {
        Datatype.bind(call.output(), recvbuf, count, type);
      }
      Collectives.reduce(context(), call, Op.operator(op), root);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** In place: the root's buffer is overwritten, and the others only send. */
  public final void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(context().isRoot(root) ? call.output() : call.input(), buf, count, type);
      Collectives.reduce(context(), call, Op.operator(op), root);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public final void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.input(), sendbuf, count, type);
      Datatype.bind(call.output(), recvbuf, count, type);
      Collectives.allReduce(context(), call, Op.operator(op));
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** In place. */
  public final void allReduce(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.output(), buf, count, type);
      Collectives.allReduce(context(), call, Op.operator(op));
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  final void attach(Context context) {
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
    return context().begin();
  }

  /** Ends the job, or returns the exception to throw, as the error handler says. */
  final MPIException handle(MpiException failure) {
    return errhandler.handle(new MPIException(failure));
  }

  final Context duplicate() {
    try {
      return Derivation.dup(context());
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  private void sendIn(
      SendMode mode, @Nullable Object buf, int count, Datatype type, int dest, int tag) {
    try (Call call = begin()) {
      Datatype.bind(call.input(), buf, count, type);
      PointToPoint.send(context(), call, dest, tag, mode);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  private Transfer sending(
      SendMode mode, @Nullable Object buf, int count, Datatype type, int dest, int tag) {
    try (Call call = begin()) {
      Datatype.bind(call.input(), buf, count, type);
      return Transfer.ofSend(context(), call, dest, tag, mode);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  private Transfer receiving(@Nullable Object buf, int count, Datatype type, int source, int tag) {
    try (Call call = begin()) {
      Datatype.bind(call.output(), buf, count, type);
      return Transfer.ofReceive(context(), call, source, tag);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  private Request started(Transfer transfer) {
    try {
      return new Request(this, transfer.start());
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  private @Nullable Status peek(int source, int tag, boolean wait) {
    try (Call call = begin()) {
      return PointToPoint.probe(context(), call, source, tag, wait, Status.FACTORY);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }
}

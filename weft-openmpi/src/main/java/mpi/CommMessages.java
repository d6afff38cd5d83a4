package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.MessageTransfer;
import dev.weft.mpi.core.PointToPoint;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.error.Face;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A communicator's sends, receives and probes. */
@Face
abstract class CommMessages extends CommState {
  CommMessages(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  public void send(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    sendIn(SendMode.STANDARD, buf, count, type, dest, tag);
  }

  public void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    sendIn(SendMode.BUFFERED, buf, count, type, dest, tag);
  }

  public void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    sendIn(SendMode.SYNCHRONOUS, buf, count, type, dest, tag);
  }

  public void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    sendIn(SendMode.READY, buf, count, type, dest, tag);
  }

  public Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return iSend((Object) buf, count, type, dest, tag);
  }

  public Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(sending(SendMode.STANDARD, buf, count, type, dest, tag));
  }

  public Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return ibSend((Object) buf, count, type, dest, tag);
  }

  public Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(sending(SendMode.BUFFERED, buf, count, type, dest, tag));
  }

  public Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return isSend((Object) buf, count, type, dest, tag);
  }

  public Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(sending(SendMode.SYNCHRONOUS, buf, count, type, dest, tag));
  }

  public Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return irSend((Object) buf, count, type, dest, tag);
  }

  public Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(sending(SendMode.READY, buf, count, type, dest, tag));
  }

  public Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sendInit((Object) buf, count, type, dest, tag);
  }

  public Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(handler, sending(SendMode.STANDARD, buf, count, type, dest, tag));
  }

  public Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return bSendInit((Object) buf, count, type, dest, tag);
  }

  public Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(handler, sending(SendMode.BUFFERED, buf, count, type, dest, tag));
  }

  public Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sSendInit((Object) buf, count, type, dest, tag);
  }

  public Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(handler, sending(SendMode.SYNCHRONOUS, buf, count, type, dest, tag));
  }

  public Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return rSendInit((Object) buf, count, type, dest, tag);
  }

  public Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(handler, sending(SendMode.READY, buf, count, type, dest, tag));
  }

  public Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try (Call call = begin()) {
      Datatype.bind(call.output(), buf, count, type);
      return PointToPoint.receive(context(), call, source, tag, Status.FACTORY);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  public Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return iRecv((Object) buf, count, type, source, tag);
  }

  public Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return started(receiving(buf, count, type, source, tag));
  }

  public Prequest recvInit(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return recvInit((Object) buf, count, type, source, tag);
  }

  public Prequest recvInit(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Prequest(handler, receiving(buf, count, type, source, tag));
  }

  public Status sendRecv(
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

  public Status sendRecvReplace(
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

  public Status probe(int source, int tag) throws MPIException {
    return Objects.requireNonNull(peek(source, tag, /* wait= */ true));
  }

  /** The status, or null if there is no such message yet. */
  public @Nullable Status iProbe(int source, int tag) throws MPIException {
    return peek(source, tag, /* wait= */ false);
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
      return MessageTransfer.ofSend(context(), call, dest, tag, mode);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  private Transfer receiving(@Nullable Object buf, int count, Datatype type, int source, int tag) {
    try (Call call = begin()) {
      Datatype.bind(call.output(), buf, count, type);
      return MessageTransfer.ofReceive(context(), call, source, tag);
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

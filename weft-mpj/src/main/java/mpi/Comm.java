package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.core.Bridge;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Groups;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.core.ParcelReceive;
import dev.weft.mpi.core.ParcelSend;
import dev.weft.mpi.core.PointToPoint;
import dev.weft.mpi.error.Face;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ranks that exchange messages. A buffer is {@code count} items of a datatype, from index {@code
 * offset} of an array of that datatype's base type.
 */
@Face
public abstract class Comm {
  /** The same as {@link #Group()}. */
  public Group group = new Group(Members.of(new long[0]));

  /** Null before Init, and at a rank that {@link Intracomm#Create} has left out. */
  private volatile @Nullable Context context;

  Comm(@Nullable Context context) {
    if (context != null) {
      attach(context);
    }
  }

  final void attach(Context joined) {
    group = new Group(joined.group());
    context = joined;
  }

  final Context context() {
    Context held = context;
    if (held == null || held.local().isClosed()) {
      MpjJob.running();
      throw MpjJob.raise(ErrorClass.COMMUNICATOR, "uses a communicator that this rank is not in");
    }
    return held;
  }

  /** A communicator of this class. */
  abstract Comm around(Context copy);

  /** The rank of this process, or {@link MPI#UNDEFINED} if it was left out. */
  public int Rank() throws MPIException {
    Context held = context;
    return held == null ? Group().Rank() : held.rank();
  }

  /** How many ranks its own group has. */
  public int Size() throws MPIException {
    return Group().Size();
  }

  /** Its own group. */
  public Group Group() throws MPIException {
    if (context == null) {
      MpjJob.running();
    }
    return group;
  }

  /** {@link MPI#IDENT}, {@link MPI#CONGRUENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}. */
  public static int Compare(Comm comm1, Comm comm2) throws MPIException {
    return MpjCodes.of(
        Groups.compare(
            MpjJob.required(comm1, "a communicator").context(),
            MpjJob.required(comm2, "a communicator").context()));
  }

  /**
   * A communicator with the same ranks and topology, and messages of its own. All ranks call it.
   */
  @Override
  public Object clone() throws MPIException {
    return around(MpjJob.guard(() -> Derivation.dup(context())));
  }

  /** Refuses later messages on it, unless it is predefined. Those that are under way go on. */
  public void Free() throws MPIException {
    Context held = context;
    if (held != null && !held.isPredefined()) {
      held.free();
    }
  }

  /** Whether it is an {@link Intercomm}. */
  public boolean Test_inter() throws MPIException {
    return this instanceof Intercomm;
  }

  /** {@link MPI#CART}, {@link MPI#GRAPH} or {@link MPI#UNDEFINED}. */
  public int Topo_test() throws MPIException {
    return MpjCodes.UNDEFINED;
  }

  /**
   * Joins two groups. All ranks of both call it.
   *
   * @param local_comm this rank's group
   * @param local_leader a rank of {@code local_comm}
   * @param remote_leader the other group's leader, as a rank of this communicator
   */
  public Intercomm Create_intercomm(Comm local_comm, int local_leader, int remote_leader, int tag)
      throws MPIException {
    Context own = MpjJob.required(local_comm, "a communicator").context();
    return new Intercomm(
        MpjJob.guard(
            () ->
                Bridge.through(own, local_leader, context, remote_leader, MpjCodes.sendTag(tag))));
  }

  /** The highest tag for {@link MPI#TAG_UB}, and otherwise null: a program can set no attribute. */
  public @Nullable Object Attr_get(int keyval) throws MPIException {
    return keyval == MPI.TAG_UB ? MpjCodes.HIGHEST_TAG : null;
  }

  /** Has nothing to do: a program can set no attribute, and the predefined one stays. */
  public void Attr_delete(int keyval) throws MPIException {}

  /** Ends every rank of the job, which exits with this status. */
  public void Abort(int errorcode) throws MPIException {
    MpjJob.running().abort(errorcode, "called Abort(" + errorcode + ")");
  }

  /** Sends. It may wait for the receive if the message is over 128 KiB. */
  public void Send(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    send(buf, offset, count, datatype, dest, tag, SendMode.STANDARD);
  }

  /** Sends, and waits until a receive has matched. */
  public void Ssend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    send(buf, offset, count, datatype, dest, tag, SendMode.SYNCHRONOUS);
  }

  /** Sends a copy, and never waits. No buffer need be attached. */
  public void Bsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    send(buf, offset, count, datatype, dest, tag, SendMode.BUFFERED);
  }

  /** As {@link #Send}, for a program that knows the receive to be there. */
  public void Rsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    send(buf, offset, count, datatype, dest, tag, SendMode.STANDARD);
  }

  private void send(
      @Nullable Object buf,
      int offset,
      int count,
      Datatype type,
      int dest,
      int tag,
      SendMode mode) {
    Context context = context();
    try (Call call = context.begin()) {
      int rank = MpjCodes.destination(context, dest);
      if (Datatype.isOfObjects(type)) {
        Parcel parcel = new MpjObjects(context).pack(new MpjRegion(buf, offset, count, type));
        ParcelSend.send(context, parcel, rank, MpjCodes.sendTag(tag), mode);
      } else {
        type.bind(call.input(), buf, offset, count);
        PointToPoint.send(context, call, rank, MpjCodes.sendTag(tag), mode);
      }
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Receives a message of at most so many items. The array need only hold those that come. */
  public Status Recv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int src, int tag)
      throws MPIException {
    if (Datatype.isOfObjects(datatype)) {
      return Irecv(buf, offset, count, datatype, src, tag).Wait();
    }
    Context context = context();
    try (Call call = context.begin()) {
      datatype.bindRoom(call.output(), buf, offset, count);
      return PointToPoint.receive(
              context, call, MpjCodes.source(context, src), MpjCodes.receiveTag(tag), Status::new)
          .countedIn(datatype);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Sends and receives at the same time, so that ranks in a ring do not wait for each other. */
  public Status Sendrecv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    Context context = context();
    if (Datatype.isOfObjects(sendtype) || Datatype.isOfObjects(recvtype)) {
      MpjRegion room = new MpjRegion(recvbuf, recvoffset, recvcount, recvtype);
      MpjMessage receive = MpjJob.guard(receives(room, source, recvtag));
      MpjRegion sent = new MpjRegion(sendbuf, sendoffset, sendcount, sendtype);
      MpjMessage send = MpjJob.guard(sends(sent, dest, sendtag, SendMode.STANDARD));
      return MpjJob.guard(() -> MpjMessage.exchange(send, receive));
    }
    try (Call call = context.begin()) {
      sendtype.bind(call.input(), sendbuf, sendoffset, sendcount);
      recvtype.bindRoom(call.output(), recvbuf, recvoffset, recvcount);
      return PointToPoint.sendReceive(
              context,
              call,
              MpjCodes.destination(context, dest),
              MpjCodes.sendTag(sendtag),
              MpjCodes.source(context, source),
              MpjCodes.receiveTag(recvtag),
              Status::new)
          .countedIn(recvtype);
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** As {@link #Sendrecv}, with one buffer for both. */
  public Status Sendrecv_replace(
      @Nullable Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return Sendrecv(
        buf, offset, count, datatype, dest, sendtag, buf, offset, count, datatype, source, recvtag);
  }

  /** Waits for a message that such a receive would take, and leaves it there. */
  public Status Probe(int source, int tag) throws MPIException {
    return Objects.requireNonNull(probe(source, tag, /* wait= */ true));
  }

  /** As {@link #Probe}, but gives null if there is none yet. */
  public @Nullable Status Iprobe(int source, int tag) throws MPIException {
    return probe(source, tag, /* wait= */ false);
  }

  private @Nullable Status probe(int source, int tag, boolean wait) {
    Context context = context();
    try (Call call = context.begin()) {
      Status status =
          PointToPoint.probe(
              context,
              call,
              MpjCodes.source(context, source),
              MpjCodes.receiveTag(tag),
              wait,
              Status::new);
      if (status != null && status.isOfObjects()) {
        status.holds(ParcelReceive.probedCount(call));
      }
      return status;
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Starts a {@link #Send} of a copy, so the array may be changed at once. */
  public Request Isend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return start(sends(new MpjRegion(buf, offset, count, datatype), dest, tag, SendMode.STANDARD));
  }

  /** Starts a {@link #Ssend} of a copy, so the array may be changed at once. */
  public Request Issend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return start(
        sends(new MpjRegion(buf, offset, count, datatype), dest, tag, SendMode.SYNCHRONOUS));
  }

  /** Starts a {@link #Bsend} of a copy, so the array may be changed at once. */
  public Request Ibsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return start(sends(new MpjRegion(buf, offset, count, datatype), dest, tag, SendMode.BUFFERED));
  }

  /** Starts a {@link #Rsend} of a copy, so the array may be changed at once. */
  public Request Irsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return start(sends(new MpjRegion(buf, offset, count, datatype), dest, tag, SendMode.STANDARD));
  }

  /** Starts a {@link #Recv}. The array must be left alone until the request is complete. */
  public Request Irecv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int src, int tag)
      throws MPIException {
    return start(receives(new MpjRegion(buf, offset, count, datatype), src, tag));
  }

  /** Prepares an {@link #Isend}. */
  public Prequest Send_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        sends(new MpjRegion(buf, offset, count, datatype), dest, tag, SendMode.STANDARD));
  }

  /** Prepares an {@link #Issend}. */
  public Prequest Ssend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        sends(new MpjRegion(buf, offset, count, datatype), dest, tag, SendMode.SYNCHRONOUS));
  }

  /** Prepares an {@link #Ibsend}. */
  public Prequest Bsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        sends(new MpjRegion(buf, offset, count, datatype), dest, tag, SendMode.BUFFERED));
  }

  /** Prepares an {@link #Irsend}. */
  public Prequest Rsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        sends(new MpjRegion(buf, offset, count, datatype), dest, tag, SendMode.STANDARD));
  }

  /** Prepares an {@link #Irecv}. */
  public Prequest Recv_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int src, int tag)
      throws MPIException {
    return new Prequest(receives(new MpjRegion(buf, offset, count, datatype), src, tag));
  }

  private Supplier<MpjMessage> sends(MpjRegion region, int dest, int tag, SendMode mode) {
    return () -> MpjMessage.ofSend(context(), region, dest, tag, mode);
  }

  private Supplier<MpjMessage> receives(MpjRegion region, int source, int tag) {
    return () -> MpjMessage.ofReceive(context(), region, source, tag);
  }

  private static Request start(Supplier<MpjMessage> messages) {
    return new Request(MpjJob.guard(() -> messages.get().start()));
  }

  /** How many bytes {@link #Pack} makes of so many items, which are not objects. */
  public int Pack_size(int incount, Datatype datatype) throws MPIException {
    if (Datatype.isOfObjects(datatype)) {
      throw MpjJob.raise(ErrorClass.TYPE, "cannot tell how large objects are before they are sent");
    }
    long elements = (long) incount * datatype.Size();
    if (incount < 0 || elements > Integer.MAX_VALUE / datatype.map.element().bytes()) {
      throw MpjJob.raise(
          ErrorClass.COUNT, "was given a count of " + incount + ", which no byte[] could hold");
    }
    return (int) (incount * datatype.map.size());
  }

  /**
   * Copies items of primitives to a position of an array that is sent as {@link MPI#PACKED}.
   *
   * @return the position after them
   */
  public int Pack(
      @Nullable Object inbuf,
      int offset,
      int incount,
      Datatype datatype,
      byte[] outbuf,
      int position)
      throws MPIException {
    try (Call call = context().begin()) {
      Datatype.checked(datatype).bind(call.input(), inbuf, offset, incount);
      MPI.PACKED.bind(call.output(), outbuf, position, call.input().length());
      return position + (int) call.copy();
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /**
   * Undoes {@link #Pack}.
   *
   * @return the position after the items
   */
  public int Unpack(
      byte[] inbuf,
      int position,
      @Nullable Object outbuf,
      int offset,
      int outcount,
      Datatype datatype)
      throws MPIException {
    try (Call call = context().begin()) {
      Datatype.checked(datatype).bind(call.output(), outbuf, offset, outcount);
      MPI.PACKED.bind(call.input(), inbuf, position, call.output().length());
      return position + (int) call.copy();
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }
}

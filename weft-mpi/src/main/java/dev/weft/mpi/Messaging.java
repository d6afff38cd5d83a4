package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Claim;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.MessageTransfer;
import dev.weft.mpi.core.PointToPoint;
import dev.weft.mpi.core.StatusFactory;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What every kind of communicator has: its ranks, its attributes, and messages between two ranks.
 */
abstract sealed class Messaging permits AbstractCommunicator {
  /** As a source: whichever rank's message comes first. */
  public static final int ANY_SOURCE = Context.ANY_SOURCE;

  /** As the tag of a receive or a probe: any. */
  public static final int ANY_TAG = Context.ANY_TAG;

  /** As a source or destination: nobody. The call completes at once, and moves nothing. */
  public static final int NO_RANK = Context.NO_RANK;

  /** Says only whether a message had anything in it, and so allocates nothing. */
  private static final StatusFactory<Boolean> IS_FILLED =
      (_, _, bytes, type, _) -> bytes >= type.size();

  final Context context;
  private final Errors errors;

  Messaging(Context context) {
    this.context = context;
    this.errors = context.local().errors();
  }

  /** This process's number, from 0 to below {@link #size}. */
  public int rank() {
    return context.rank();
  }

  /** The number of ranks. */
  public int size() {
    return context.size();
  }

  /** The processes, in rank order. */
  public Group group() {
    return new Group(context.group(), context.local().id());
  }

  /** What errors call it: at first how it was made, such as "dup of world". */
  public String name() {
    return context.name();
  }

  /** Names it, at this rank. */
  public void setName(String name) {
    context.rename(Arguments.required(name, "a name"));
  }

  /** The value under a key, if there is one. */
  public <T> Optional<T> attribute(Attribute<T> key) {
    return Arguments.required(key, "a key").get(context.attributes());
  }

  /** Keeps a value under a key, at this rank. Null takes it away. */
  public <T> void setAttribute(Attribute<T> key, @Nullable T value) {
    Arguments.required(key, "a key");
    if (value == null) {
      context.attributes().remove(key);
    } else {
      key.set(context.attributes(), value);
    }
  }

  // Sending.

  /** Sends, and returns once the data may be changed. A large message waits for its receive. */
  public void send(Data data, int destination, int tag) {
    send(data, destination, tag, SendMode.STANDARD);
  }

  /** Sends, and returns when the mode says. */
  public void send(Data data, int destination, int tag, SendMode mode) {
    try (Call call = context.begin()) {
      Data.bind(call.input(), data);
      PointToPoint.send(context, call, destination, tag, checked(mode));
    }
  }

  /** Sends one int. */
  public void send(int value, int destination, int tag) {
    try (Call call = context.begin()) {
      call.ints[0] = value;
      sendScalar(call, call.ints, Element.INT, destination, tag);
    }
  }

  /** Sends one long. */
  public void send(long value, int destination, int tag) {
    try (Call call = context.begin()) {
      call.longs[0] = value;
      sendScalar(call, call.longs, Element.LONG, destination, tag);
    }
  }

  /** Sends one double. */
  public void send(double value, int destination, int tag) {
    try (Call call = context.begin()) {
      call.doubles[0] = value;
      sendScalar(call, call.doubles, Element.DOUBLE, destination, tag);
    }
  }

  /** Starts a send. Leave the data as it is until the request is complete. */
  public Request isend(Data data, int destination, int tag) {
    return isend(data, destination, tag, SendMode.STANDARD);
  }

  /** Starts a send in a mode. */
  public Request isend(Data data, int destination, int tag, SendMode mode) {
    return new Request(sending(data, destination, tag, mode).startNew());
  }

  /** Prepares a send that can be started again and again, with whatever the data then holds. */
  public PersistentRequest sendInit(Data data, int destination, int tag) {
    return sendInit(data, destination, tag, SendMode.STANDARD);
  }

  /** Prepares a send in a mode. */
  public PersistentRequest sendInit(Data data, int destination, int tag, SendMode mode) {
    return new PersistentRequest(sending(data, destination, tag, mode));
  }

  // Receiving.

  /** Waits for a message, and puts it at the start of the data. The rest is left as it was. */
  public Status recv(Data data, int source, int tag) {
    try (Call call = context.begin()) {
      Data.bind(call.output(), data);
      return PointToPoint.receive(context, call, source, tag, Status.FACTORY);
    }
  }

  /** Receives a message of one int. From {@link #NO_RANK} it is 0. */
  public int recvInt(int source, int tag) {
    try (Call call = context.begin()) {
      return recvScalar(call, call.ints, Element.INT, source, tag) ? call.ints[0] : 0;
    }
  }

  /** Receives a message of one long. From {@link #NO_RANK} it is 0. */
  public long recvLong(int source, int tag) {
    try (Call call = context.begin()) {
      return recvScalar(call, call.longs, Element.LONG, source, tag) ? call.longs[0] : 0;
    }
  }

  /** Receives a message of one double. From {@link #NO_RANK} it is 0. */
  public double recvDouble(int source, int tag) {
    try (Call call = context.begin()) {
      return recvScalar(call, call.doubles, Element.DOUBLE, source, tag) ? call.doubles[0] : 0;
    }
  }

  /** Starts a receive. Keep away from the data until the request is complete. */
  public Request irecv(Data data, int source, int tag) {
    return new Request(receiving(data, source, tag).startNew());
  }

  /** Prepares a receive that can be started again and again. */
  public PersistentRequest recvInit(Data data, int source, int tag) {
    return new PersistentRequest(receiving(data, source, tag));
  }

  /** Sends and receives at once, so that a ring of ranks cannot deadlock. The two may overlap. */
  public Status sendRecv(
      Data sent, int destination, int sendTag, Data received, int source, int receiveTag) {
    try (Call call = context.begin()) {
      Data.bind(call.input(), sent);
      Data.bind(call.output(), received);
      return PointToPoint.sendReceive(
          context, call, destination, sendTag, source, receiveTag, Status.FACTORY);
    }
  }

  /** Waits for a message, and describes it without receiving it. */
  public Status probe(int source, int tag) {
    return Objects.requireNonNull(peek(source, tag, /* wait= */ true));
  }

  /** Describes a message that has arrived, if one has, without receiving it. */
  public Optional<Status> tryProbe(int source, int tag) {
    return Optional.ofNullable(peek(source, tag, /* wait= */ false));
  }

  /** Waits for a message, and sets it aside so that no other thread can get it: a matched probe. */
  public Message claim(int source, int tag) {
    return Objects.requireNonNull(claim(source, tag, /* wait= */ true));
  }

  private @Nullable Message claim(int source, int tag, boolean wait) {
    try (Call call = context.begin()) {
      Claim<Status> claim = Claim.probe(context, call, source, tag, wait, Status.FACTORY);
      return claim == null ? null : new Message(claim);
    }
  }

  /** Sets aside a message that has arrived, if one has. */
  public Optional<Message> tryClaim(int source, int tag) {
    return Optional.ofNullable(claim(source, tag, /* wait= */ false));
  }

  /** Such as "rank 2 of 4 in world". */
  @Override
  public String toString() {
    return "rank " + rank() + " of " + size() + " in " + context.name();
  }

  private Transfer sending(Data data, int destination, int tag, SendMode mode) {
    try (Call call = context.begin()) {
      Data.bind(call.input(), data);
      return MessageTransfer.ofSend(context, call, destination, tag, checked(mode));
    }
  }

  private Transfer receiving(Data data, int source, int tag) {
    try (Call call = context.begin()) {
      Data.bind(call.output(), data);
      return MessageTransfer.ofReceive(context, call, source, tag);
    }
  }

  private @Nullable Status peek(int source, int tag, boolean wait) {
    try (Call call = context.begin()) {
      return PointToPoint.probe(context, call, source, tag, wait, Status.FACTORY);
    }
  }

  private void sendScalar(Call call, Object cell, Element type, int destination, int tag) {
    call.input().bind(cell, 0, 1, TypeMap.of(type));
    PointToPoint.send(context, call, destination, tag, SendMode.STANDARD);
  }

  private boolean recvScalar(Call call, Object cell, Element type, int source, int tag) {
    call.output().bind(cell, 0, 1, TypeMap.of(type));
    boolean filled = PointToPoint.receive(context, call, source, tag, IS_FILLED);
    if (!filled && source != NO_RANK) {
      throw errors.of(ErrorClass.COUNT, "expects " + type.count(1) + ", but got a shorter message");
    }
    return filled;
  }

  private SendMode checked(@Nullable SendMode mode) {
    if (mode == null) {
      throw errors.isNull(ErrorClass.ARGUMENT, "a send mode");
    }
    return mode;
  }
}

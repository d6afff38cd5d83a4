package dev.weft.mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.core.ParcelReceive;
import dev.weft.mpi.core.ParcelSend;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.object.Packer;
import dev.weft.mpi.object.ParcelCollectives;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Messages and collectives of objects, from {@link AbstractCommunicator#objects()}. A receiver need
 * not know how large an object is, and gets a copy. Null is an object like any other.
 *
 * {@snippet :
 * Map<String, Integer> counts = countWords(world.rank());
 * List<Map<String, Integer>> all = world.objects().gather(counts, 0);
 * }
 *
 * <p>An object is one message on its communicator, which is matched and ordered like any other. The
 * collectives need a communicator of one group.
 *
 * <p>If an object cannot be encoded, the call still takes its part, and then throws an {@link
 * MpiException} of class {@link ErrorClass#OBJECT} that names the class. So does each call that
 * would have received that object, and the communicator stays usable. The types of received objects
 * are not checked: a wrong one gives a {@link ClassCastException} where it is used.
 */
public final class ObjectMessaging {
  /** Where {@link #allReduce} combines the objects. */
  private static final int COMBINER = 0;

  private final Context context;
  private final Packer packer;

  ObjectMessaging(Context context, Packer packer) {
    this.context = context;
    this.packer = packer;
  }

  /** Sends an object. Like any standard send, it may wait for its receive. */
  public void send(@Nullable Object value, int destination, int tag) {
    ParcelSend.send(context, packer.pack(value), destination, tag, SendMode.STANDARD);
  }

  /** Starts to send an object. It is encoded at once, and may then be changed. */
  public Request isend(@Nullable Object value, int destination, int tag) {
    return new Request(
        new ParcelSend(context, () -> packer.pack(value), destination, tag, SendMode.STANDARD)
            .start());
  }

  /**
   * Receives an object, or null from {@link Communicator#NO_RANK}.
   *
   * @throws MpiException of class {@link ErrorClass#TYPE} if the message is not an object
   */
  @SuppressWarnings("TypeParameterUnusedInFormals") // No class literal could say List<String>.
  public <T extends @Nullable Object> T recv(int source, int tag) {
    return this.<T>recvWithStatus(source, tag).value();
  }

  /** Like {@link #recv}, but also says which rank has sent the object, and with which tag. */
  public <T extends @Nullable Object> Received<T> recvWithStatus(int source, int tag) {
    ParcelReceive receive = new ParcelReceive(context, source, tag);
    return open(receive, receive.receive(Status.FACTORY));
  }

  /** Starts to receive an object. */
  public <T extends @Nullable Object> ObjectRequest<T> irecv(int source, int tag) {
    return new ObjectRequest<>(this, new ParcelReceive(context, source, tag));
  }

  /**
   * Returns the root's object: itself at the root, and a copy at the others. Collective.
   *
   * @param value ignored at all but the root
   */
  public <T extends @Nullable Object> T bcast(@Nullable T value, int root) {
    boolean isRoot = isRoot(root);
    Parcel parcel = ParcelCollectives.bcast(context, isRoot ? packer.pack(value) : null, root);
    return cast(isRoot ? value : packer.unpack(parcel));
  }

  /**
   * Returns a new list of every rank's object at the root, in rank order. The other ranks get an
   * empty one. Collective.
   */
  public <T extends @Nullable Object> List<T> gather(T value, int root) {
    return unpack(ParcelCollectives.gather(context, packer.pack(value), root));
  }

  /** Returns a new list of every rank's object, in rank order. Collective. */
  public <T extends @Nullable Object> List<T> allGather(T value) {
    return unpack(ParcelCollectives.allGather(context, packer.pack(value)));
  }

  /**
   * Returns this rank's object from the root's list. Collective.
   *
   * @param values one for each rank; ignored, and so may be null, at all but the root
   */
  public <T extends @Nullable Object> T scatter(@Nullable List<T> values, int root) {
    List<Parcel> parcels = isRoot(root) ? packEach(values) : List.of();
    return cast(packer.unpack(ParcelCollectives.scatter(context, parcels, root)));
  }

  /** Sends object {@code i} to rank {@code i}, and returns the one from each. Collective. */
  public <T extends @Nullable Object> List<T> allToAll(List<T> values) {
    return unpack(ParcelCollectives.allToAll(context, packEach(values)));
  }

  /**
   * Returns the combination of all ranks' objects at the root, and null at the others. Collective.
   *
   * @param operator runs at the root, from left to right in rank order. It gets copies, and so may
   *     change and return one of its arguments.
   */
  public <T extends @Nullable Object> @Nullable T reduce(
      T value, BinaryOperator<T> operator, int root) {
    Arguments.required(operator, ErrorClass.OP, "an operator");
    List<Parcel> parcels = ParcelCollectives.gather(context, packer.pack(value), root);
    return parcels.isEmpty() ? null : fold(parcels, operator);
  }

  /**
   * Returns the combination of all ranks' objects. If any object cannot be sent, or the operator
   * throws, every rank throws. Collective.
   *
   * @param operator runs at rank 0, as for {@link #reduce}
   */
  public <T extends @Nullable Object> T allReduce(T value, BinaryOperator<T> operator) {
    Arguments.required(operator, ErrorClass.OP, "an operator");
    Parcel own = packer.pack(value);
    // Without its failure, which must wait until this rank has taken part in the broadcast.
    List<Parcel> parcels = ParcelCollectives.gather(context, Parcel.of(own.bytes()), COMBINER);
    if (parcels.isEmpty()) {
      Parcel result = ParcelCollectives.bcast(context, null, COMBINER);
      own.checkPacked();
      return cast(packer.unpack(result));
    }
    T result;
    try {
      own.checkPacked();
      result = fold(parcels, operator);
    } catch (Throwable failure) {
      String excuse =
          failure instanceof MpiException error
              ? Errors.predicateOf(error)
              : "has an operator that threw " + failure;
      ParcelCollectives.bcast(context, Parcel.apology(excuse, null), COMBINER);
      throw failure;
    }
    return bcast(result, COMBINER);
  }

  <T extends @Nullable Object> Received<T> open(ParcelReceive receive, Status status) {
    Parcel parcel = receive.parcel();
    return new Received<T>(cast(parcel == null ? null : packer.unpack(parcel)), status);
  }

  private boolean isRoot(int root) {
    context.checkInter(false);
    return context.isRoot(root);
  }

  private <T extends @Nullable Object> T fold(List<Parcel> parcels, BinaryOperator<T> operator) {
    T result = cast(packer.unpack(parcels.getFirst()));
    for (Parcel next : parcels.subList(1, parcels.size())) {
      result = operator.apply(result, cast(packer.unpack(next)));
    }
    return result;
  }

  private List<Parcel> packEach(@Nullable List<? extends @Nullable Object> values) {
    context.checkInter(false);
    List<? extends @Nullable Object> given = Arguments.required(values, "a list of objects");
    if (given.size() != context.size()) {
      throw Arguments.refusal(
          ErrorClass.COUNT,
          "needs an object for each of "
              + context.size()
              + " ranks, but was given "
              + given.size());
    }
    return given.stream().map(packer::pack).toList();
  }

  private <T extends @Nullable Object> List<T> unpack(List<Parcel> parcels) {
    List<T> values = new ArrayList<>(parcels.size());
    for (Parcel parcel : parcels) {
      values.add(cast(packer.unpack(parcel)));
    }
    return values;
  }

  // The caller says what it expects, null included.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  private static <T extends @Nullable Object> T cast(@Nullable Object value) {
    return (T) value;
  }
}

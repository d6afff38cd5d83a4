package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.object.Packer;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Communicator} and an {@link Intercommunicator} both have: messages, and most of the
 * collectives.
 */
public abstract sealed class AbstractCommunicator extends Messaging implements AutoCloseable
    permits Communicator, Intercommunicator {
  final Bindings bindings;

  /** Made at the first use. Threads may race to do that, as it is immutable. */
  private @Nullable ObjectMessaging objects;

  AbstractCommunicator(Context context) {
    super(context);
    bindings = new Bindings(context);
  }

  /** The collectives in the form that starts at once and gives a request. */
  public CollectiveRequests<Request> async() {
    return new CollectiveRequests<>(
        this, /* persistent= */ false, transfer -> new Request(transfer.start()));
  }

  /**
   * The collectives in the form that is prepared once and started as often as needed. Every rank
   * prepares them in the same order, and may start them in any.
   */
  public CollectiveRequests<PersistentRequest> persistent() {
    return new CollectiveRequests<>(this, /* persistent= */ true, PersistentRequest::new);
  }

  /** Messages and collectives of objects, in Java serialization. */
  public ObjectMessaging objects() {
    ObjectMessaging known = objects;
    if (known == null) {
      objects = known = new ObjectMessaging(context, new Packer(context.local()));
    }
    return known;
  }

  /** Messages and collectives of objects, through a codec of the program's. */
  public ObjectMessaging objects(Codec codec) {
    return new ObjectMessaging(
        context, new Packer(context.local(), Arguments.required(codec, "a codec")));
  }

  /** Waits until every rank has called it. */
  public void barrier() {
    bindings.barrier(context.begin());
  }

  /** Copies the root's data into everyone else's. */
  public void bcast(@Nullable Data data, int root) {
    bindings.bcast(context.begin(), data, root);
  }

  /** Returns the root's value at every rank. */
  public int bcast(int value, int root) {
    try (Call call = context.begin()) {
      call.ints[0] = value;
      bcastScalar(call, call.ints, Element.INT, root);
      return call.ints[0];
    }
  }

  /** Returns the root's value at every rank. */
  public long bcast(long value, int root) {
    try (Call call = context.begin()) {
      call.longs[0] = value;
      bcastScalar(call, call.longs, Element.LONG, root);
      return call.longs[0];
    }
  }

  /** Returns the root's value at every rank. */
  public double bcast(double value, int root) {
    try (Call call = context.begin()) {
      call.doubles[0] = value;
      bcastScalar(call, call.doubles, Element.DOUBLE, root);
      return call.doubles[0];
    }
  }

  /**
   * Combines the ranks' data, element by element, into the root's result.
   *
   * @param result ignored, and so may be null, at the other ranks
   */
  public void reduce(@Nullable Data data, @Nullable Data result, Op op, int root) {
    bindings.reduce(context.begin(), data, result, op, root);
  }

  /** Combines the ranks' data into the root's own. The others' is left as it was. */
  public void reduce(@Nullable Data data, Op op, int root) {
    bindings.reduce(context.begin(), data, op, root);
  }

  /** Combines the ranks' data, element by element, into every rank's result. */
  public void allReduce(Data data, Data result, Op op) {
    bindings.allReduce(context.begin(), data, result, op);
  }

  /** Replaces every rank's data by the combination of them all. */
  public void allReduce(Data data, Op op) {
    bindings.allReduce(context.begin(), data, op);
  }

  /** Combines every rank's value, and returns the result at all of them. */
  public int allReduce(int value, Op op) {
    try (Call call = context.begin()) {
      call.ints[0] = value;
      allReduceScalar(call, call.ints, Element.INT, op);
      return call.ints[0];
    }
  }

  /** Combines every rank's value, and returns the result at all of them. */
  public long allReduce(long value, Op op) {
    try (Call call = context.begin()) {
      call.longs[0] = value;
      allReduceScalar(call, call.longs, Element.LONG, op);
      return call.longs[0];
    }
  }

  /** Combines every rank's value, and returns the result at all of them. */
  public double allReduce(double value, Op op) {
    try (Call call = context.begin()) {
      call.doubles[0] = value;
      allReduceScalar(call, call.doubles, Element.DOUBLE, op);
      return call.doubles[0];
    }
  }

  /** Combines every rank's value, and returns the result at all of them. */
  public boolean allReduce(boolean value, Op op) {
    try (Call call = context.begin()) {
      call.booleans[0] = value;
      allReduceScalar(call, call.booleans, Element.BOOLEAN, op);
      return call.booleans[0];
    }
  }

  /** Combines every rank's record, and returns the result at all of them. */
  public <R extends Record> R allReduce(R value, Op op) {
    @SuppressWarnings("unchecked") // A record's class is final.
    RecordType<R> type = Datatype.of((Class<R>) Arguments.required(value, "a record").getClass());
    Data data = type.toData(List.of(value));
    allReduce(data, op);
    return type.toList(data).getFirst();
  }

  /**
   * Combines the ranks' data, which is {@code size()} blocks, and gives block {@code i} to rank
   * {@code i}.
   */
  public void reduceScatter(Data data, Data result, Op op) {
    bindings.reduceScatter(context.begin(), data, result, op);
  }

  /**
   * Like {@link #reduceScatter}, with blocks whose counts differ from each other but not between
   * ranks.
   */
  public void reduceScatterv(List<Data> blocks, Data result, Op op) {
    bindings.reduceScatterv(context.begin(), blocks, result, op);
  }

  /**
   * Puts the ranks' blocks side by side at the root, in rank order.
   *
   * @param all room for a block from each rank; ignored, and so may be null, at the other ranks
   */
  public void gather(@Nullable Data block, @Nullable Data all, int root) {
    bindings.gather(context.begin(), block, all, root);
  }

  /** Like {@link #gather}, with a slice for each rank's block: see {@link Data#split}. */
  public void gatherv(@Nullable Data block, @Nullable List<Data> blocks, int root) {
    bindings.gatherv(context.begin(), block, blocks, root);
  }

  /**
   * Deals the root's blocks out, one to each rank in order.
   *
   * @param all a block for each rank; ignored, and so may be null, at the other ranks
   */
  public void scatter(@Nullable Data all, @Nullable Data block, int root) {
    bindings.scatter(context.begin(), all, block, root);
  }

  /** Like {@link #scatter}, with a slice for each rank's block. */
  public void scatterv(@Nullable List<Data> blocks, @Nullable Data block, int root) {
    bindings.scatterv(context.begin(), blocks, block, root);
  }

  /** Puts the ranks' blocks side by side at every rank, in rank order. */
  public void allGather(Data block, Data all) {
    bindings.allGather(context.begin(), block, all);
  }

  /** Like {@code allGather}, with a slice for each rank's block. */
  public void allGatherv(Data block, List<Data> blocks) {
    bindings.allGatherv(context.begin(), block, blocks);
  }

  /** Sends block {@code i} to rank {@code i}, and receives block {@code i} from it. */
  public void allToAll(Data sent, Data received) {
    bindings.allToAll(context.begin(), sent, received);
  }

  /** Like {@link #allToAll}, with slices that may differ in count and in type. */
  public void allToAllv(List<Data> sent, List<Data> received) {
    bindings.allToAllv(context.begin(), sent, received);
  }

  // Going on after a death, in a job that was started with --survive.

  /**
   * Makes this communicator's operations fail with {@link ErrorClass#REVOKED} at every member:
   * those that are waiting, and all later ones. One member calls it, or several, and it does not
   * wait. Only the calls from here to {@code shrink} still work afterwards.
   *
   * @throws MpiException of class {@link ErrorClass#UNSUPPORTED} without {@code --survive}
   */
  public void revoke() {
    Recovery.revoke(context);
  }

  /** Whether this rank has heard that a member has revoked this communicator. */
  public boolean isRevoked() {
    return Recovery.isRevoked(context);
  }

  /** The members, of either group, that this rank knows to be dead. Others may know of more. */
  public Group failed() {
    return new Group(Recovery.failed(context), context.local().id());
  }

  /**
   * Returns {@link #failed}, and has those deaths no longer fail {@link #agree}, nor receives and
   * probes from {@link #ANY_SOURCE}. Collectives still fail.
   */
  public Group acknowledgeFailed() {
    return new Group(Recovery.acknowledge(context), context.local().id());
  }

  /**
   * Returns whether every member that lives, of either group, has passed true. Collective. Whoever
   * dies meanwhile, it ends in the same way at every rank.
   *
   * @throws MpiException of class {@link ErrorClass#PEER_DIED} if a member died before it took
   *     part, unless all the others had {@linkplain #acknowledgeFailed acknowledged} that
   */
  public boolean agree(boolean value) {
    return agree(value ? 1 : 0) != 0;
  }

  /** Like {@link #agree(boolean)}, for each of 32 bits. */
  public int agree(int bits) {
    return Recovery.agree(context, bits);
  }

  /**
   * A new communicator of the members that have neither died nor closed their sessions, in their
   * order. Collective. Every rank gets the same group, which lacks each member that any of them
   * knew to be dead when it called. One that dies during the call may be in it.
   */
  public abstract AbstractCommunicator shrink();

  private void bcastScalar(Call call, Object cell, Element type, int root) {
    (context.isRoot(root) ? call.input() : call.output()).bind(cell, 0, 1, TypeMap.of(type));
    Collectives.bcast(context, call, root);
  }

  private void allReduceScalar(Call call, Object cell, Element type, Op op) {
    call.output().bind(cell, 0, 1, TypeMap.of(type));
    Collectives.allReduce(context, call, Op.combinerOf(op));
  }

  /** Refuses further communication here. Requests that are under way go on. */
  @Override
  public abstract void close();
}

package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Claim;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Errors;
import dev.weft.mpi.core.PointToPoint;
import dev.weft.mpi.core.StatusFactory;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.reduce.Element;
import dev.weft.mpi.reduce.Operator;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Ranks that talk to each other, numbered from 0. Messages on one communicator never meet receives
 * on another.
 *
 * <p>A receive takes the oldest message that fits its source and tag. Messages from one sender do
 * not overtake each other. A tag is any {@code int} that is not negative. A message may be shorter
 * than its receive, and must have the same type, unless one of the two is bytes.
 *
 * <p>Every rank must make the same collective calls in the same order, one thread at a time. A
 * blocking collective's input and output may overlap. A reduction gives the same bits, the payload
 * of a NaN aside, for the same inputs on the same ranks, placement, settings and release of Weft.
 */
public final class Communicator implements AutoCloseable {
  /** As a source: whichever rank's message comes first. */
  public static final int ANY_SOURCE = Context.ANY_SOURCE;

  /** As the tag of a receive or a probe: any. */
  public static final int ANY_TAG = Context.ANY_TAG;

  /** As a source or destination: nobody. The call completes at once, and moves nothing. */
  public static final int NO_RANK = Context.NO_RANK;

  /** Says only whether a message had anything in it, and so allocates nothing. */
  private static final StatusFactory<Boolean> IS_FILLED =
      (_, _, bytes, type, _) -> bytes >= type.bytes();

  private final Context context;
  private final Errors errors;

  Communicator(Context context) {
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
    return new Request(sending(data, destination, tag, mode).start());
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
    return new Request(receiving(data, source, tag).start());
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

  // Collectives.

  /** Waits until every rank has called it. */
  public void barrier() {
    try (Call call = context.begin()) {
      Collectives.barrier(context, call);
    }
  }

  /** Copies the root's data into everyone else's. */
  public void bcast(Data data, int root) {
    try (Call call = context.begin()) {
      Data.bind(context.isRoot(root) ? call.input() : call.output(), data);
      Collectives.bcast(context, call, root);
    }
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
  public void reduce(Data data, @Nullable Data result, Op op, int root) {
    try (Call call = context.begin()) {
      Data.bind(call.input(), data);
      if (context.isRoot(root)) {
        checkBlocks(data, 1, Data.bind(call.output(), result), "the result");
      }
      Collectives.reduce(context, call, operator(op), root);
    }
  }

  /** Combines the ranks' data into the root's own. The others' is left as it was. */
  public void reduce(Data data, Op op, int root) {
    try (Call call = context.begin()) {
      Data.bind(context.isRoot(root) ? call.output() : call.input(), data);
      Collectives.reduce(context, call, operator(op), root);
    }
  }

  /** Combines the ranks' data, element by element, into every rank's result. */
  public void allReduce(Data data, Data result, Op op) {
    try (Call call = context.begin()) {
      checkBlocks(Data.bind(call.input(), data), 1, Data.bind(call.output(), result), "the result");
      Collectives.allReduce(context, call, operator(op));
    }
  }

  /** Replaces every rank's data by the combination of them all. */
  public void allReduce(Data data, Op op) {
    try (Call call = context.begin()) {
      Data.bind(call.output(), data);
      Collectives.allReduce(context, call, operator(op));
    }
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

  /**
   * Puts the ranks' blocks side by side at the root, in rank order.
   *
   * @param all room for {@code size()} blocks; ignored, and so may be null, at the other ranks
   */
  public void gather(Data block, @Nullable Data all, int root) {
    try (Call call = context.begin()) {
      Data.bind(call.input(), block);
      if (context.isRoot(root)) {
        checkBlocks(block, size(), Data.bind(call.output(), all), "all the blocks");
      }
      Collectives.gather(context, call, root);
    }
  }

  /**
   * Deals the root's blocks out, one to each rank in order.
   *
   * @param all {@code size()} blocks; ignored, and so may be null, at the other ranks
   */
  public void scatter(@Nullable Data all, Data block, int root) {
    try (Call call = context.begin()) {
      Data.bind(call.output(), block);
      if (context.isRoot(root)) {
        checkBlocks(block, size(), Data.bind(call.input(), all), "all the blocks");
      }
      Collectives.scatter(context, call, root);
    }
  }

  /** Puts the ranks' blocks side by side at every rank, in rank order. */
  public void allGather(Data block, Data all) {
    try (Call call = context.begin()) {
      checkBlocks(
          Data.bind(call.input(), block), size(), Data.bind(call.output(), all), "all the blocks");
      Collectives.allGather(context, call);
    }
  }

  /** Fills in the other ranks' blocks around this rank's own, which is in its place already. */
  public void allGather(Data all) {
    try (Call call = context.begin()) {
      checkDivisible(Data.bind(call.output(), all));
      Collectives.allGather(context, call);
    }
  }

  /** Returns every rank's value, in rank order. */
  public int[] allGather(int value) {
    int[] all = new int[size()];
    all[rank()] = value;
    allGather(Data.of(all));
    return all;
  }

  /** Returns every rank's value, in rank order. */
  public long[] allGather(long value) {
    long[] all = new long[size()];
    all[rank()] = value;
    allGather(Data.of(all));
    return all;
  }

  /** Returns every rank's value, in rank order. */
  public double[] allGather(double value) {
    double[] all = new double[size()];
    all[rank()] = value;
    allGather(Data.of(all));
    return all;
  }

  /** Sends block {@code i} to rank {@code i}, and receives block {@code i} from it. */
  public void allToAll(Data sent, Data received) {
    try (Call call = context.begin()) {
      checkDivisible(Data.bind(call.input(), sent));
      checkBlocks(sent, 1, Data.bind(call.output(), received), "the blocks that it receives");
      Collectives.allToAll(context, call);
    }
  }

  // New communicators.

  /** The same ranks with messages of their own, as for a library or a thread. Collective. */
  public Communicator dup() {
    return new Communicator(Derivation.dup(context));
  }

  /** The ranks that pass the same colour, in their present order. Collective. */
  public Communicator split(int color) {
    return split(color, 0);
  }

  /**
   * The ranks that pass the same colour, ordered by key and then by their present rank. Collective.
   *
   * @param color not negative
   */
  public Communicator split(int color, int key) {
    Derivation.checkColor(context, color);
    return new Communicator(Objects.requireNonNull(Derivation.split(context, color, key)));
  }

  /**
   * Refuses further communication here. Requests that are under way go on, and the other ranks are
   * not affected. The session's own communicators stay open until it closes.
   */
  @Override
  public void close() {
    if (!context.isPredefined()) {
      context.free();
    }
  }

  /** Such as "rank 2 of 4 in world". */
  @Override
  public String toString() {
    return "rank " + rank() + " of " + size() + " in " + context.name();
  }

  private Transfer sending(Data data, int destination, int tag, SendMode mode) {
    try (Call call = context.begin()) {
      Data.bind(call.input(), data);
      return Transfer.ofSend(context, call, destination, tag, checked(mode));
    }
  }

  private Transfer receiving(Data data, int source, int tag) {
    try (Call call = context.begin()) {
      Data.bind(call.output(), data);
      return Transfer.ofReceive(context, call, source, tag);
    }
  }

  private @Nullable Status peek(int source, int tag, boolean wait) {
    try (Call call = context.begin()) {
      return PointToPoint.probe(context, call, source, tag, wait, Status.FACTORY);
    }
  }

  private void sendScalar(Call call, Object cell, Element type, int destination, int tag) {
    call.input().bind(cell, 0, 1, type);
    PointToPoint.send(context, call, destination, tag, SendMode.STANDARD);
  }

  private boolean recvScalar(Call call, Object cell, Element type, int source, int tag) {
    call.output().bind(cell, 0, 1, type);
    boolean filled = PointToPoint.receive(context, call, source, tag, IS_FILLED);
    if (!filled && source != NO_RANK) {
      throw errors.of(ErrorClass.COUNT, "expects " + type.count(1) + ", but got a shorter message");
    }
    return filled;
  }

  private void bcastScalar(Call call, Object cell, Element type, int root) {
    (context.isRoot(root) ? call.input() : call.output()).bind(cell, 0, 1, type);
    Collectives.bcast(context, call, root);
  }

  private void allReduceScalar(Call call, Object cell, Element type, Op op) {
    call.output().bind(cell, 0, 1, type);
    Collectives.allReduce(context, call, operator(op));
  }

  private void checkBlocks(Data block, int blocks, Data whole, String role) {
    boolean sameType = whole.type().equals(block.type());
    if (!sameType || whole.count() != block.count() * blocks) {
      throw errors.of(
          sameType ? ErrorClass.COUNT : ErrorClass.TYPE,
          "needs "
              + block.type().element.count(block.count() * blocks)
              + " for "
              + role
              + ", but was given "
              + whole);
    }
  }

  private void checkDivisible(Data all) {
    if (all.count() % size() != 0) {
      throw errors.of(ErrorClass.COUNT, "needs " + size() + " equal blocks, but was given " + all);
    }
  }

  private Operator operator(@Nullable Op op) {
    if (op == null) {
      throw errors.isNull(ErrorClass.OP, "an operator");
    }
    return op.operator;
  }

  private SendMode checked(@Nullable SendMode mode) {
    if (mode == null) {
      throw errors.isNull(ErrorClass.ARGUMENT, "a send mode");
    }
    return mode;
  }
}

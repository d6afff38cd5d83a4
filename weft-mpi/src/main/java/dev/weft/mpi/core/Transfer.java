package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.reduce.Element;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A send or receive that outlives its call: the core of a request. It is <em>active</em> from its
 * start until its result is collected, and can then be started again.
 */
public final class Transfer {
  private static final StatusFactory<Boolean> NOTHING = (_, _, _, _, _) -> true;

  // While it is starting, the operation still looks done from its last use.
  private static final int IDLE = 0;
  private static final int STARTING = 1;
  private static final int ACTIVE = 2;

  final Context context;
  final Operation operation = new Operation();

  /** Its place in the last list that was checked for repeats. */
  int lastIndex;

  private final Element type;
  private final int rank;
  private final int tag;

  /** Null for a receive. */
  private final @Nullable SendMode mode;

  private final AtomicInteger state = new AtomicInteger(IDLE);

  /** Whether the last start needed the engine. */
  private boolean usedOperation;

  private boolean everStarted;

  private Transfer(Context context, Operand operand, int rank, int tag, @Nullable SendMode mode) {
    operand.checkOutlivesCall();
    this.context = context;
    this.type = operand.type;
    this.rank = rank;
    this.tag = tag;
    this.mode = mode;
    operation.buffer().slice(operand.span, 0, operand.span.length());
  }

  /** A send of the call's input, not yet started. */
  public static Transfer ofSend(
      Context context, Call call, int destination, int tag, SendMode mode) {
    context.checkDestination(destination, tag);
    return new Transfer(context, call.input, destination, tag, mode);
  }

  /** A receive into the call's output, not yet started. */
  public static Transfer ofReceive(Context context, Call call, int source, int tag) {
    context.checkSource(source, tag);
    return new Transfer(context, call.output, source, tag, null);
  }

  static Transfer ofClaim(Claim<?> claim, Call call) {
    Transfer transfer =
        new Transfer(claim.context(), call.output, Context.ANY_SOURCE, Context.ANY_TAG, null);
    transfer.everStarted = true;
    transfer.usedOperation = claim.start(transfer.operation, 0);
    transfer.state.setRelease(ACTIVE);
    return transfer;
  }

  public Context context() {
    return context;
  }

  /** Starts the transfer, and returns it. */
  public Transfer start() {
    checkStartable();
    if (!state.compareAndSet(IDLE, STARTING)) {
      throw stillActive();
    }
    boolean started = false;
    try {
      usedOperation =
          mode == null
              ? PointToPoint.startReceive(context, operation, rank, tag, 0)
              : PointToPoint.startSend(context, operation, type, rank, tag, mode, 0);
      started = everStarted = true;
    } finally {
      state.setRelease(started ? ACTIVE : IDLE);
    }
    return this;
  }

  public void checkStartable() {
    context.local.checkOpen();
    if (isActive()) {
      throw stillActive();
    }
    if (!operation.buffer().isAlive()) {
      throw context.local.errors.bufferFreed();
    }
  }

  private MpiException stillActive() {
    return context.local.errors.of(
        ErrorClass.REQUEST,
        "was given a request that is still active: wait for it or test it first");
  }

  public boolean isActive() {
    return state.getAcquire() == ACTIVE;
  }

  /** Whether collecting would not have to wait. Makes no progress. */
  public boolean isDone() {
    return operation.isDone();
  }

  /** Makes progress, and returns whether the transfer is done. */
  public boolean test() {
    if (!isDone()) {
      context.local.engine.poll();
    }
    return isDone();
  }

  /** Returns whether the transfer was done in time. */
  public boolean await(long timeoutNanos) {
    return context.local.engine.await(operation, timeoutNanos);
  }

  public void cancel() {
    context.local.engine.cancel(operation);
  }

  /** The status of a transfer that is done, or the error that it ended in. It stays active. */
  public <S> S status(StatusFactory<S> statuses) {
    if (!everStarted) {
      return statuses.create(Context.ANY_SOURCE, Context.ANY_TAG, 0, type, /* cancelled= */ false);
    }
    if (mode == null) {
      return usedOperation
          ? PointToPoint.received(context, operation, type, statuses)
          : PointToPoint.fromNoRank(type, statuses);
    }
    if (rank == Context.NO_RANK) {
      return PointToPoint.fromNoRank(type, statuses);
    }
    PointToPoint.check(context, operation);
    boolean cancelled = operation.isCancelled();
    return statuses.create(
        context.rank(), tag, cancelled ? 0 : operation.buffer().length(), type, cancelled);
  }

  /** Like {@link #status}, but leaves the transfer inactive, even if it throws. */
  public <S> S collect(StatusFactory<S> statuses) {
    try {
      return status(statuses);
    } finally {
      deactivate();
    }
  }

  /** If a transfer that is done has failed, leaves it inactive and throws its error. */
  public void collectIfFailed() {
    try {
      status(NOTHING);
    } catch (MpiException failure) {
      deactivate();
      throw failure;
    }
  }

  /** Lets a transfer that is done be started again. Only one of several callers gets true. */
  public boolean deactivate() {
    return state.compareAndSet(ACTIVE, IDLE);
  }
}

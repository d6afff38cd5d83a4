package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.type.TypeMap;
import org.jspecify.annotations.Nullable;

/** A send or receive that outlives its call. */
public final class MessageTransfer extends Transfer {
  private int rank;
  private int tag;

  /** Null for a receive. */
  private @Nullable SendMode mode;

  /** The message that it receives, if that has been found already. */
  private final @Nullable Claim<?> claim;

  /** Whether the last start needed the engine. */
  private boolean usedOperation;

  private MessageTransfer(Context context, TypeMap type, @Nullable Claim<?> claim) {
    super(context, new Operation(), type);
    this.claim = claim;
  }

  private static Transfer of(
      Context context, Operand operand, int rank, int tag, @Nullable SendMode mode) {
    operand.checkOutlivesCall();
    MessageTransfer spare = context.local.spares.take();
    return (spare == null ? new MessageTransfer(context, operand.type, null) : spare)
        .aim(context, operand, rank, tag, mode);
  }

  // Storing a reference in an old object costs a garbage collector's barrier.
  @SuppressWarnings("ReferenceEquality")
  private Transfer aim(
      Context context, Operand operand, int rank, int tag, @Nullable SendMode mode) {
    if (this.context != context || type != operand.type || this.mode != mode) {
      this.context = context;
      this.type = operand.type;
      this.mode = mode;
    }
    this.rank = rank;
    this.tag = tag;
    operation.buffer().slice(operand.span, 0, operand.length());
    return this;
  }

  /** A send of the call's input, not yet started. */
  public static Transfer ofSend(
      Context context, Call call, int destination, int tag, SendMode mode) {
    context.checkDestination(destination, tag);
    return of(context, call.input, destination, tag, mode);
  }

  /** A receive into the call's output, not yet started. */
  public static Transfer ofReceive(Context context, Call call, int source, int tag) {
    context.checkSource(source, tag);
    return of(context, call.output, source, tag, null);
  }

  static Transfer ofClaim(Claim<?> claim, Call call) {
    call.output.checkOutlivesCall();
    return new MessageTransfer(claim.context(), call.output.type, claim)
        .aim(claim.context(), call.output, Context.ANY_SOURCE, Context.ANY_TAG, null);
  }

  @Override
  void onDiscarded() {
    // A buffered send does not use the operation, and would take its old result for its own.
    if (claim == null && operation.failure() == null && !operation.isCancelled()) {
      context.local.spares.offer(this);
    }
  }

  @Override
  protected boolean buffersAreAlive() {
    return operation.buffer().isAlive();
  }

  @Override
  boolean mustBeCompleted() {
    return rank != Context.NO_RANK && (claim == null || !claim.isFromNoRank());
  }

  @Override
  long trait() {
    return mode == null ? ~tag : tag;
  }

  @Override
  @Nullable Span memoryRead() {
    return mode == null ? null : operation.buffer();
  }

  @Override
  @Nullable Span memoryWritten() {
    return mode == null ? operation.buffer() : null;
  }

  @Override
  protected void begin() {
    if (mode != null) {
      usedOperation =
          PointToPoint.startSend(context, operation, type.element().code(), rank, tag, mode, 0);
    } else if (claim != null) {
      usedOperation = claim.start(operation, 0);
    } else {
      usedOperation = PointToPoint.startReceive(context, operation, rank, tag, 0);
    }
  }

  @Override
  protected <S> S outcome(StatusFactory<S> statuses) {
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
}

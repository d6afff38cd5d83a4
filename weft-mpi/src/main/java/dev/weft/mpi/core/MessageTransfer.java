package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.SendMode;
import org.jspecify.annotations.Nullable;

/** A send or receive that outlives its call. */
public final class MessageTransfer extends Transfer {
  private final int rank;
  private final int tag;

  /** Null for a receive. */
  private final @Nullable SendMode mode;

  /** The message that it receives, if that has been found already. */
  private final @Nullable Claim<?> claim;

  /** Whether the last start needed the engine. */
  private boolean usedOperation;

  private MessageTransfer(
      Context context,
      Operand operand,
      int rank,
      int tag,
      @Nullable SendMode mode,
      @Nullable Claim<?> claim) {
    super(context, new Operation(), operand.type);
    operand.checkOutlivesCall();
    this.rank = rank;
    this.tag = tag;
    this.mode = mode;
    this.claim = claim;
    operation.buffer().slice(operand.span, 0, operand.length());
  }

  /** A send of the call's input, not yet started. */
  public static Transfer ofSend(
      Context context, Call call, int destination, int tag, SendMode mode) {
    context.checkDestination(destination, tag);
    return new MessageTransfer(context, call.input, destination, tag, mode, null);
  }

  /** A receive into the call's output, not yet started. */
  public static Transfer ofReceive(Context context, Call call, int source, int tag) {
    context.checkSource(source, tag);
    return new MessageTransfer(context, call.output, source, tag, null, null);
  }

  static Transfer ofClaim(Claim<?> claim, Call call) {
    return new MessageTransfer(
        claim.context(), call.output, Context.ANY_SOURCE, Context.ANY_TAG, null, claim);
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

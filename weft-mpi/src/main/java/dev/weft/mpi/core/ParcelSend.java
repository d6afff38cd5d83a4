package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.function.Supplier;

/**
 * The send of a parcel as one message, whose signature has the parcel's count in its upper half. An
 * apology is sent without waiting, and then its failure is thrown.
 */
public final class ParcelSend extends Transfer {
  private final Supplier<Parcel> parcels;
  private final int destination;
  private final int tag;
  private final SendMode mode;
  private long length;

  /** A request that is not yet started. It asks for a parcel at each start. */
  public ParcelSend(
      Context context, Supplier<Parcel> parcels, int destination, int tag, SendMode mode) {
    super(context, new Operation(), TypeMap.of(Element.OBJECT));
    context.checkUsable();
    context.checkDestination(destination, tag);
    this.parcels = parcels;
    this.destination = destination;
    this.tag = tag;
    this.mode = mode;
  }

  /** Sends, and blocks as the mode says. */
  public static void send(Context context, Parcel parcel, int destination, int tag, SendMode mode) {
    ParcelSend send = new ParcelSend(context, () -> parcel, destination, tag, mode);
    send.post(Engine.WAIT);
    PointToPoint.check(context, send.operation);
  }

  @Override
  protected void begin() {
    post(0);
  }

  private void post(int flags) {
    if (destination == Context.NO_RANK) {
      return;
    }
    Parcel parcel = parcels.get();
    operation.buffer().wrap(parcel.bytes());
    length = parcel.bytes().byteSize();
    long signature = (long) parcel.count() << Integer.SIZE | Element.OBJECT.code();
    MpiException failure = parcel.failure();
    if (failure == null) {
      PointToPoint.startSend(context, operation, signature, destination, tag, mode, flags);
      return;
    }
    try {
      PointToPoint.startSend(context, operation, signature, destination, tag, SendMode.BUFFERED, 0);
    } catch (MpiException nobodyToTell) {
      failure.addSuppressed(nobodyToTell);
    }
    throw failure;
  }

  @Override
  boolean mustBeCompleted() {
    return destination != Context.NO_RANK;
  }

  @Override
  long trait() {
    return tag;
  }

  @Override
  protected <S> S outcome(StatusFactory<S> statuses) {
    if (destination == Context.NO_RANK) {
      return PointToPoint.fromNoRank(type, statuses);
    }
    operation.buffer().clear();
    PointToPoint.check(context, operation);
    boolean cancelled = operation.isCancelled();
    return statuses.create(context.rank(), tag, cancelled ? 0 : length, type, cancelled);
  }
}

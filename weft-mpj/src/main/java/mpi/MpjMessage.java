package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.MessageTransfer;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.core.ParcelReceive;
import dev.weft.mpi.core.ParcelSend;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.error.Face;
import java.util.Objects;

/**
 * A send or receive that outlives its call, and is used once.
 *
 * @param region its buffer, which a send has no more need of once it has started
 */
@Face
record MpjMessage(Transfer transfer, MpjRegion region, boolean isSend) {
  /** MPJ Express copies the data at once, and its programs change the array before they wait. */
  static MpjMessage ofSend(Context context, MpjRegion region, int dest, int tag, SendMode mode) {
    int rank = MpjCodes.destination(context, dest);
    int coreTag = MpjCodes.sendTag(tag);
    if (Datatype.isOfObjects(region.type())) {
      MpjObjects objects = new MpjObjects(context);
      return new MpjMessage(
          new ParcelSend(context, () -> objects.pack(region), rank, coreTag, mode), region, true);
    }
    try (Call call = context.begin()) {
      region.bindCopy(call);
      return new MpjMessage(
          MessageTransfer.ofSend(context, call, rank, coreTag, mode), region, true);
    }
  }

  static MpjMessage ofReceive(Context context, MpjRegion region, int source, int tag) {
    int rank = MpjCodes.source(context, source);
    int coreTag = MpjCodes.receiveTag(tag);
    if (Datatype.isOfObjects(region.type())) {
      return new MpjMessage(new ParcelReceive(context, rank, coreTag), region, false);
    }
    try (Call call = context.begin()) {
      region.type().bindRoom(call.output(), region.array(), region.offset(), region.count());
      return new MpjMessage(MessageTransfer.ofReceive(context, call, rank, coreTag), region, false);
    }
  }

  /**
   * Starts both, and returns the status of the receive. An object that cannot be sent does not keep
   * the receive from its message, which the next receive would otherwise take for its own.
   */
  static Status exchange(MpjMessage send, MpjMessage receive) {
    try {
      send.start();
    } catch (MpiException failure) {
      if (failure.errorClass() == ErrorClass.OBJECT) {
        try {
          receive.start().finish();
        } catch (MpiException | MPIException second) {
          failure.addSuppressed(second);
        }
      }
      throw failure;
    }
    Request[] both = {new Request(send), new Request(receive.start())};
    return Objects.requireNonNull(Request.Waitall(both)[1]);
  }

  MpjMessage start() {
    transfer.start();
    return this;
  }

  /** Waits for one that has started, and delivers its objects if it has any. */
  Status finish() {
    transfer.await(Long.MAX_VALUE);
    Status status = transfer.collect(Status::new);
    if (isSend) {
      status.source = MpjCodes.UNDEFINED;
      status.holds(status.Test_cancelled() ? 0 : region.count() * region.type().Size());
    } else if (transfer instanceof ParcelReceive receive) {
      Parcel parcel = receive.parcel();
      status.holds(parcel == null ? 0 : new MpjObjects(transfer.context()).unpack(parcel, region));
    }
    return status.countedIn(region.type());
  }
}

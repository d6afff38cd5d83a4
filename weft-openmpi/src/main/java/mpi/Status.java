package mpi;

import dev.weft.mpi.core.StatusFactory;
import dev.weft.mpi.error.Face;

/** Describes a message that was received or found by a probe. */
@Face
public final class Status {
  static final StatusFactory<Status> FACTORY =
      (source, tag, bytes, _, cancelled) -> new Status(source, tag, bytes, cancelled);

  private static final long MAX_PRIMITIVES = 1L << 56;

  private final int source;
  private final int tag;
  private long bytes;
  private boolean cancelled;
  private int index;

  private Status(int source, int tag, long bytes, boolean cancelled) {
    this.source = source;
    this.tag = tag;
    this.bytes = bytes;
    this.cancelled = cancelled;
  }

  /** The status of a request that is null or inactive. */
  static Status empty() {
    return new Status(MPI.ANY_SOURCE, MPI.ANY_TAG, 0, /* cancelled= */ false);
  }

  Status at(int index) {
    this.index = index;
    return this;
  }

  /** The rank that sent the message. */
  public int getSource() {
    return source;
  }

  /** The message's tag. */
  public int getTag() {
    return tag;
  }

  /** Always {@code MPI.SUCCESS}: a call that fails gives no status. */
  public int getError() {
    return MPI.SUCCESS;
  }

  /** After a wait or test of several requests: which of them this is about. */
  public int getIndex() {
    return index;
  }

  /** Whether the operation was cancelled. */
  public boolean isCancelled() throws MPIException {
    return cancelled;
  }

  /** Sets what {@link #isCancelled} returns. */
  public void setCancelled(boolean flag) throws MPIException {
    cancelled = flag;
  }

  /** The number of elements, or {@code MPI.UNDEFINED} if that is not a whole {@code int}. */
  public int getCount(Datatype datatype) throws MPIException {
    long size = Datatype.checked(datatype).size();
    return size == 0 ? 0 : asInt(bytes % size == 0 ? bytes / size : -1);
  }

  /** The number of primitives, or {@code MPI.UNDEFINED} if that is not a whole {@code int}. */
  public int getElements(Datatype datatype) throws MPIException {
    return asInt(Datatype.checked(datatype).primitivesIn(bytes));
  }

  /** The number of primitives in the message, which may be more than an {@code int} holds. */
  public Count getElementsX(Datatype datatype) throws MPIException {
    long primitives = Datatype.checked(datatype).primitivesIn(bytes);
    return new Count(primitives < 0 ? MPI.UNDEFINED : primitives);
  }

  /** Makes this the status of a message of so many primitives. */
  public void setElements(Datatype datatype, int count) throws MPIException {
    setElementsX(datatype, new Count(count));
  }

  /** Sets what {@link #getElementsX} returns. */
  public void setElementsX(Datatype datatype, Count count) throws MPIException {
    long primitives = Handler.ofWorld().required(count, "a count").getCount();
    if (primitives < 0 || primitives > MAX_PRIMITIVES) {
      throw Handler.ofWorld()
          .raise(
              MPI.ERR_COUNT,
              "needs a count from 0 to " + MAX_PRIMITIVES + ", but was given " + primitives);
    }
    bytes = Datatype.checked(datatype).bytesOf(primitives);
  }

  private static int asInt(long count) {
    return count < 0 || count > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) count;
  }
}

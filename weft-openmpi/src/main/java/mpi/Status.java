package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Face;
import dev.weft.mpi.core.StatusFactory;

/** Describes a message that was received or found by a probe. */
@Face
public final class Status {
  static final StatusFactory<Status> FACTORY =
      (source, tag, bytes, _, cancelled) -> new Status(source, tag, bytes, cancelled);

  private final int source;
  private final int tag;
  private final long bytes;
  private final boolean cancelled;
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

  public int getSource() {
    return source;
  }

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

  public boolean isCancelled() throws MPIException {
    return cancelled;
  }

  /** The number of elements, or {@code MPI.UNDEFINED} if that is not a whole {@code int}. */
  public int getCount(Datatype datatype) throws MPIException {
    try {
      int size = Datatype.element(datatype).bytes();
      return bytes % size == 0 && bytes / size <= Integer.MAX_VALUE
          ? (int) (bytes / size)
          : MPI.UNDEFINED;
    } catch (MpiException failure) {
      throw MPI.COMM_WORLD.handle(failure);
    }
  }

  /** For a primitive type, the same as the count. */
  public int getElements(Datatype datatype) throws MPIException {
    return getCount(datatype);
  }
}

package dev.weft.mpi;

import dev.weft.mpi.core.StatusFactory;
import dev.weft.mpi.type.TypeMap;

/** Describes a message that was received, found by a probe, or sent. */
public final class Status {
  static final StatusFactory<Status> FACTORY = Status::new;

  private final int source;
  private final int tag;
  private final long bytes;
  private final TypeMap type;
  private final boolean cancelled;

  private Status(int source, int tag, long bytes, TypeMap type, boolean cancelled) {
    this.source = source;
    this.tag = tag;
    this.bytes = bytes;
    this.type = type;
    this.cancelled = cancelled;
  }

  /** The sender's rank in the communicator. */
  public int source() {
    return source;
  }

  /** The message's tag. */
  public int tag() {
    return tag;
  }

  /**
   * How many whole elements it had: of the receive's type, or for a probe, the sender's primitives.
   */
  public long count() {
    return type.size() == 0 ? 0 : bytes / type.size();
  }

  /** Its length in bytes. */
  public long byteSize() {
    return bytes;
  }

  /** Whether {@link Request#cancel} succeeded, so that no message was moved. */
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public String toString() {
    return cancelled
        ? "cancelled"
        : type.element().measure(bytes) + " from rank " + source + " with tag " + tag;
  }
}

package dev.weft.mpi;

import dev.weft.mpi.core.StatusFactory;
import dev.weft.mpi.reduce.Element;

/** Describes a message that was received, found by a probe, or sent. */
public final class Status {
  static final StatusFactory<Status> FACTORY = Status::new;

  private final int source;
  private final int tag;
  private final long bytes;
  private final Element type;
  private final boolean cancelled;

  private Status(int source, int tag, long bytes, Element type, boolean cancelled) {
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

  /** How many whole elements it had: of the receive's type, or for a probe, of the sender's. */
  public long count() {
    return bytes / type.bytes();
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
        : type.measure(bytes) + " from rank " + source + " with tag " + tag;
  }
}

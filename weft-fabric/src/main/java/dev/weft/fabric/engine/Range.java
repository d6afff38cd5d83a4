package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;

/** A part of a message that this side is moving, in frames or on the bulk lane. Pooled. */
final class Range implements BulkLane.Transfer {
  private final Rendezvous rendezvous;
  Operation operation;
  long from;
  long to;
  long key;

  /** The id by which the peer knows its own operation. */
  long remoteId;

  Range(Rendezvous rendezvous, Operation operation) {
    this.rendezvous = rendezvous;
    this.operation = operation;
  }

  @Override
  public boolean isWrite() {
    return operation.role == Operation.SEND;
  }

  @Override
  public Span local() {
    return operation.buffer;
  }

  @Override
  public long remoteKey() {
    return key;
  }

  @Override
  public long from() {
    return from;
  }

  @Override
  public long to() {
    return to;
  }

  @Override
  public void finished(boolean moved) {
    if (isWrite()) {
      rendezvous.writeFinished(this, moved);
    } else {
      rendezvous.readFinished(this, moved);
    }
  }
}

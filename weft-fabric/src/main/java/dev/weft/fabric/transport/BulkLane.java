package dev.weft.fabric.transport;

import dev.weft.fabric.memory.Span;

/** Moves bytes straight between local memory and a peer's, with no order and no frames. */
public interface BulkLane {
  /** The key of memory that cannot be exposed. */
  long NO_KEY = 0;

  /** A key with which the peer may read and write this memory, or {@link #NO_KEY}. */
  long expose(Span memory);

  /** Starts a transfer. The lane owns it until a later poll calls {@link Transfer#finished}. */
  void start(Transfer transfer);

  /** The same range of bytes in a local span and in exposed memory, and which way they move. */
  interface Transfer {
    boolean isWrite();

    Span local();

    long remoteKey();

    long from();

    long to();

    /**
     * Hands the transfer back.
     *
     * @param moved false if any byte may be missing; the engine then sends the range in frames
     */
    void finished(boolean moved);
  }
}

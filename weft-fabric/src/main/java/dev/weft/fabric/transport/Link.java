package dev.weft.fabric.transport;

import dev.weft.fabric.memory.Span;
import org.jspecify.annotations.Nullable;

/** The way to one peer. Frames arrive once each, in the order in which they were accepted. */
public interface Link {
  /** Every link takes at least this much payload in a frame. */
  int MIN_PAYLOAD_BYTES = 64;

  /**
   * The control word of a frame that one transport sends to another, on top of a third. An engine
   * ignores it.
   */
  int BETWEEN_TRANSPORTS = 0;

  /**
   * Copies a frame into the lane, or keeps nothing of it.
   *
   * @param control not {@link #BETWEEN_TRANSPORTS}; with the two words, it means nothing to the
   *     transport
   * @throws IllegalStateException if the payload's arena is closed; nothing is then delivered
   */
  Offer offer(int control, long word0, long word1, Span payload, long from, int length);

  /**
   * Takes a range of a payload as frames of {@link #chunkBytes}, whose word 1 is their offset, if
   * it has a quicker way than an offer for each.
   *
   * @return how many bytes it has taken, in whole frames: perhaps none
   */
  default long offerChunks(int control, long word0, Span payload, long from, long to) {
    return 0;
  }

  /** Whether each frame costs a system call, unless it is offered for later. */
  default boolean gainsFromBatches() {
    return false;
  }

  /**
   * Like {@link #offer}, but the link may keep the frame until {@link #flush} or the next offer.
   */
  default Offer offerForLater(int control, long word0, long word1, Span payload, int length) {
    return offer(control, word0, word1, payload, 0, length);
  }

  /** Sends what was offered for later. It must follow before the endpoint sleeps. */
  default void flush() {}

  int maxPayloadBytes();

  /** The payload of a frame with which a long stream flows best. */
  int chunkBytes();

  /** The largest message that is worth sending before its receive is known to exist. */
  int eagerBytes();

  /** The lane for direct reads and writes of the peer's memory, if there is one. */
  @Nullable BulkLane bulk();

  /** The same across a network. No link has both. */
  default @Nullable RemoteLane remote() {
    return null;
  }

  /** Hangs up on a peer that is no longer heard, if the transport can. The link is then lost. */
  default void drop() {}

  /** Whether a transport that is finishing still waits for this peer. */
  default boolean lingers() {
    return false;
  }

  /** The transport and the other end, for people: "tcp to 10.0.0.2:4000". */
  String route();
}

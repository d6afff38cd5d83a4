package dev.weft.fabric.engine;

import dev.weft.fabric.match.UnexpectedMessages;
import dev.weft.fabric.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** A message that has arrived and has not been received. Outside the engine it is only a handle. */
public final class Message {
  /** Where the payload is. */
  enum State {
    /** Here, paid for with the sender's credit. */
    EAGER,
    /** With the sender. */
    ANNOUNCED,
    /** On its way into spare budget. */
    PULLING,
    /** Here, in spare budget. */
    PULLED,
    /** Nowhere: it had been claimed when its sender closed, and took it back. */
    TAKEN_BACK
  }

  final UnexpectedMessages.Entry<Message> entry = new UnexpectedMessages.Entry<>(this);
  final Scratch payload = new Scratch();
  State state = State.EAGER;
  Peer sender;
  long tag;
  long signature;
  long length;

  // From the announcement.
  int flags;
  long sendId;
  long key;
  byte @Nullable [] remoteKey;

  /** The receive that matched while the payload was being pulled. */
  @Nullable Operation receive;

  /** Why the pull failed. */
  @Nullable Failure failure;

  Message(Peer sender) {
    this.sender = sender;
  }

  boolean isWhole() {
    return state == State.EAGER || (state == State.PULLED && failure == null);
  }
}

package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import org.jspecify.annotations.Nullable;

/**
 * The frames of the protocol. Each has a control word (its kind in the low byte, flags above), two
 * words and a payload. ANNOUNCE, PULL, REQUEST and BORROW have three more words as their payload.
 *
 * <pre>
 *  kind       word 0      word 1       payload
 *  EAGER      tag         signature    the message
 *  ANNOUNCE   tag         signature    send id, length, key of the sender's memory, [remote key]
 *  PULL       send id     receive id   from, to, key of the receiver's memory
 *  DATA       receive id  offset       a part of the message
 *  WRITTEN    receive id  count
 *  LOST       receive id  count
 *  CREDIT     amount
 *  CANCEL     send id     tag
 *  CANCELLED  send id
 *  REFUSED    send id
 *  MORE
 *  GO_ON
 *  LEAVING
 *  GOODBYE
 *  GREETING   allowance
 *  PUT        key         offset       a part of the data
 *  REQUEST    key         offset       kind of access, operand or length, expected value
 *  GOT                                 the next part of the data
 *  ANSWER     denial      old value
 *  NOTE       length      offset       the next part of the note
 * BORROW     key         offset       length, whether to write, 0
 * LENT                                [remote key]
 * RETURN
 * </pre>
 */
final class Frames {
  static final byte VERSION = 1;

  /** A whole message, paid for with credit. */
  static final int EAGER = 1;

  /** A message whose payload stays with the sender until it is pulled. Needs no credit. */
  static final int ANNOUNCE = 2;

  /** Asks for a range of an announced message, which may be empty. */
  static final int PULL = 3;

  static final int DATA = 4;

  /** The sender has written a pulled range straight into the receiver's memory. */
  static final int WRITTEN = 5;

  /** The rest of a pulled range will never come, because the sender's arena was closed. */
  static final int LOST = 6;

  static final int CREDIT = 7;

  /**
   * Takes back an announcement. Ignored if the message has been received or pulled, or if it has
   * been claimed and {@link #LAST} does not say that the sender is closing.
   */
  static final int CANCEL = 8;

  static final int CANCELLED = 9;

  /** Gives an announcement back because the receiver is closing. */
  static final int REFUSED = 10;

  /** The last frame. Its sender answers nothing more, and touches no more of the peer's memory. */
  static final int GOODBYE = 11;

  /** The first frame on a link, with the credit that its sender gives to start with. */
  static final int GREETING = 12;

  /** Its sender is closing, and will start no more messages, but still has some to deliver. */
  static final int LEAVING = 13;

  // Remote access, which Accesses draws.
  static final int PUT = 14;
  static final int REQUEST = 15;
  static final int GOT = 16;
  static final int ANSWER = 17;

  /** Asks for another {@link HeaderWindow}. */
  static final int MORE = 18;

  static final int GO_ON = 19;

  /** A part of one of the {@link Notes}. */
  static final int NOTE = 20;

  // Large accesses over a network, which Loans draws.
  static final int BORROW = 21;
  static final int LENT = 22;
  static final int RETURN = 23;

  static final int KIND_MASK = 0xFF;

  /** On ANNOUNCE: the receiver may pull the message into spare budget without a receive. */
  static final int PULLABLE = 1 << 8;

  /** On ANNOUNCE: this would have been EAGER, had there been credit. */
  static final int WANTS_CREDIT = 1 << 9;

  /** On ANNOUNCE: the sender has nothing else to do, so it can write half. */
  static final int SENDER_WAITS = 1 << 10;

  /** On PULL: the receiver will ask for no more, and has finished reading. On CANCEL: see there. */
  static final int LAST = 1 << 11;

  /** On EAGER, ANNOUNCE and CANCEL: the message has no tag. */
  static final int UNTAGGED = 1 << 12;

  static final int EXTRA_WORDS = 3;
  static final int EXTRA_BYTES = EXTRA_WORDS * Long.BYTES;

  /** What a waiting message costs beyond its payload: about the heap that its objects take. */
  private static final int ENVELOPE_COST = 384;

  private Frames() {}

  static long cost(long payloadBytes) {
    return payloadBytes + ENVELOPE_COST;
  }

  /** Whether a frame can change what an operation does, and so is counted at both ends. */
  static boolean isCounted(int control) {
    return control != NOTE && control != GREETING;
  }

  static boolean hasExtraWords(int kind) {
    return kind == ANNOUNCE || kind == PULL || kind == REQUEST || kind == BORROW;
  }

  /** The key of a remote lane with which a payload ends, if there is one. */
  static byte @Nullable [] keyIn(Span payload, int from) {
    if (payload.length() == from) {
      return null;
    }
    byte[] key = new byte[(int) payload.length() - from];
    payload.copyTo(from, Span.of(key), 0, key.length);
    return key;
  }
}

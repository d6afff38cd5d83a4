package dev.weft.fabric.transport.library;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.provider.Work;
import org.jspecify.annotations.Nullable;

/**
 * Registered room for one message of the library. In the hosts' byte order:
 *
 * <pre>
 *    0  token     8   which the receiver drew for this link, and sent on its lifeline
 *    8  link      4   the receiver's number for it
 *   12  control   4   of the frame, or 0 if there is none
 *   16  sequence  8   counts from 0 on each link; -1 if this only acknowledges
 *   24  received  8   how many of the other side's messages have been taken
 *   32  word 0    8
 *   40  word 1    8
 *   48  payload
 * </pre>
 */
final class Slot implements Work {
  /** The most that the providers of libfabric send without a rendezvous of their own. */
  static final int BYTES = 16 * 1024;

  static final int HEADER_BYTES = 48;
  static final int PAYLOAD_BYTES = BYTES - HEADER_BYTES;
  static final long UNSEQUENCED = -1;

  private static final int TOKEN = 0;
  private static final int LINK = 8;
  private static final int CONTROL = 12;
  private static final int SEQUENCE = 16;
  private static final int RECEIVED = 24;
  private static final int WORD_0 = 32;
  private static final int WORD_1 = 40;

  /** All the room for payload. */
  final Span room = new Span();

  private final Slots slots;
  private final long address;
  private final long handle;
  private int length = BYTES;

  /** Who is sending it. A slot for receiving never has one. */
  private @Nullable Sequence sender;

  Slot(Slots slots, long address, long handle) {
    this.slots = slots;
    this.address = address;
    this.handle = handle;
    room.wrapAddress(address + HEADER_BYTES, PAYLOAD_BYTES);
  }

  void setFrame(int control, long word0, long word1, int payloadBytes) {
    ALL.set(JAVA_INT, address + CONTROL, control);
    ALL.set(JAVA_LONG, address + WORD_0, word0);
    ALL.set(JAVA_LONG, address + WORD_1, word1);
    length = HEADER_BYTES + payloadBytes;
  }

  void setEnvelope(Sequence from, Hello to, long sequence, long received) {
    sender = from;
    ALL.set(JAVA_LONG, address + TOKEN, to.token());
    ALL.set(JAVA_INT, address + LINK, to.link());
    ALL.set(JAVA_LONG, address + SEQUENCE, sequence);
    ALL.set(JAVA_LONG, address + RECEIVED, received);
  }

  /** Makes all of it room for the next message. */
  void empty() {
    length = BYTES;
  }

  long token() {
    return ALL.get(JAVA_LONG, address + TOKEN);
  }

  int link() {
    return ALL.get(JAVA_INT, address + LINK);
  }

  int control() {
    return ALL.get(JAVA_INT, address + CONTROL);
  }

  long sequence() {
    return ALL.get(JAVA_LONG, address + SEQUENCE);
  }

  long received() {
    return ALL.get(JAVA_LONG, address + RECEIVED);
  }

  long word0() {
    return ALL.get(JAVA_LONG, address + WORD_0);
  }

  long word1() {
    return ALL.get(JAVA_LONG, address + WORD_1);
  }

  /** Negative if the message is too short to be one of Weft's. */
  int payloadBytes() {
    return length - HEADER_BYTES;
  }

  @Override
  public long address() {
    return address;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public long handle() {
    return handle;
  }

  @Override
  public void onDone(long bytes) {
    if (sender == null) {
      length = (int) Math.min(bytes, BYTES);
      slots.onArrival(this);
    } else {
      sender.onLeft(this);
    }
  }

  /**
   * A receive that fails names no peer. If it has cost a message, that message's sender finds out.
   */
  @Override
  public void onFailure(String why) {
    if (sender != null) {
      sender.onFailure(why);
    }
    onDone(0);
  }
}

package dev.weft.fabric.transport.shm;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/**
 * Where things lie in an inbox: one process reads it, and any number write it. Numbers are in the
 * host's byte order, and a new inbox is all zeros.
 *
 * <pre>
 *    0  nonce        8   names this inbox; written once by the reader
 *  128  tail         8   a {@link Cursor}, with flags; writers claim by compare-and-set
 *  136  known head   8   the head as some writer last saw it, so that few read the head itself
 *  256  head         8   a {@link Cursor}; written by the reader
 *  384  any waiter   8   not 0 if a bit may be set below
 *  512  waiters          a bit for each seat whose writer sleeps until there is room
 *       seats            128 bytes each, from the next page
 *       slots            128 bytes each
 *       data             payloads too long for a slot, in units of 128 bytes
 * </pre>
 *
 * <p>A frame is exactly one slot. The mark, the header and 32 bytes share a cache line.
 *
 * <pre>
 *    0  mark         8   high half: the slot's position with the top bit set; low half: the
 *                        payload's length; written last
 *    8  origin       8   high half: the writer's seat; low half: the control word,
 *                        or 0 if the writer abandoned the frame
 *   16  word 0       8
 *   24  word 1       8
 *   32  payload     96   or, for a longer one, 8 bytes: the data position at which it ends
 * </pre>
 *
 * <p>A seat says who a writer is.
 *
 * <pre>
 *    0  state        8   0 free, 1 reserved, 2 taken
 *    8  intent       8   the tail after the claim that is under way, with bit 0 set; else 0
 *   16  peer         8
 *   24  address     52   the writer's own {@link ShmAddress}
 * </pre>
 *
 * @param slots a power of two
 * @param dataBytes a power of two, at least 1,024
 * @param seats how many endpoints may write
 */
public record InboxLayout(int slots, int dataBytes, int seats) {
  static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

  static final long NONCE = 0;
  static final long TAIL = 128;
  static final long KNOWN_HEAD = 136;
  static final long HEAD = 256;
  static final long ANY_WAITER = 384;
  static final long WAITERS = 512;

  static final long MARK = 0;
  static final long ORIGIN = 8;
  static final long WORD_0 = 16;
  static final long WORD_1 = 24;
  static final long PAYLOAD = 32;

  static final long SEAT_STATE = 0;
  static final long SEAT_INTENT = 8;
  static final long SEAT_PEER = 16;
  static final long SEAT_ADDRESS = 24;

  static final int UNIT_SHIFT = 7;
  static final int UNIT_BYTES = 1 << UNIT_SHIFT;
  static final int INLINE_BYTES = UNIT_BYTES - (int) PAYLOAD;
  static final int ABANDONED = 0;

  private static final long PAGE_BYTES = 4096;

  public InboxLayout {
    if (Integer.bitCount(slots) != 1
        || Integer.bitCount(dataBytes) != 1
        || slots < 1
        || dataBytes < 1024
        || seats < 1
        || seats > 1 << 24) {
      throw new IllegalArgumentException(
          "no inbox has " + slots + " slots, " + dataBytes + " bytes and " + seats + " seats");
    }
  }

  static long pair(int high, int low) {
    return (long) high << 32 | Integer.toUnsignedLong(low);
  }

  static int high(long pair) {
    return (int) (pair >> 32);
  }

  static int stamp(int position) {
    return position | Integer.MIN_VALUE;
  }

  /** How many units of the data area a payload takes. */
  static int units(int length) {
    return length <= INLINE_BYTES ? 0 : (length + UNIT_BYTES - 1) >>> UNIT_SHIFT;
  }

  int waiterWords() {
    return Math.ceilDiv(seats, Long.SIZE);
  }

  long seatOffset(int seat) {
    return Math.ceilDiv(WAITERS + 8L * waiterWords(), PAGE_BYTES) * PAGE_BYTES
        + (long) seat * UNIT_BYTES;
  }

  long slotsOffset() {
    return seatOffset(seats);
  }

  long dataOffset() {
    return slotsOffset() + (long) slots * UNIT_BYTES;
  }

  int dataUnits() {
    return dataBytes >>> UNIT_SHIFT;
  }

  public long totalBytes() {
    return dataOffset() + dataBytes;
  }

  /** A payload never wraps. At this size, one fits an empty inbox wherever the cursor stands. */
  int maxPayloadBytes() {
    return dataBytes / 4;
  }
}

package dev.weft.fabric.transport.shm;

/**
 * A place in both rings of an inbox, in one word, so that one compare-and-set claims a slot and its
 * data. Positions only grow, and wrap at 31 bits.
 *
 * <pre>
 *  63            33 32             2    1        0
 * +----------------+----------------+--------+----------+
 * | data position  | slot position  | sealed | sleeping |
 * +----------------+----------------+--------+----------+
 * </pre>
 */
final class Cursor {
  /** In the tail: the reader may be asleep, and whoever clears this bit must ring its doorbell. */
  static final long SLEEPING = 1;

  /** In the tail: the reader takes no more frames. */
  static final long SEALED = 2;

  /** In an intent: tells it from 0, which is a cursor too. */
  static final long INTENDED = 1;

  static final int POSITION_MASK = Integer.MAX_VALUE;

  private Cursor() {}

  static long of(int slot, int data) {
    return (long) (data & POSITION_MASK) << 33 | (long) (slot & POSITION_MASK) << 2;
  }

  static int slot(long cursor) {
    return (int) (cursor >>> 2) & POSITION_MASK;
  }

  static int data(long cursor) {
    return (int) (cursor >>> 33);
  }

  /** How far one position is ahead of another. */
  static int distance(int ahead, int behind) {
    return (ahead - behind) & POSITION_MASK;
  }
}

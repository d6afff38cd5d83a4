package dev.weft.mpi.core;

import dev.weft.fabric.platform.Platform;

/**
 * Says when a stack may be taken, which costs microseconds: for the first calls, for one that is
 * unlike all before, and while the program spends far longer between calls. In a hot loop it says
 * no, and reads the clock for one call in {@link #PERIOD}.
 *
 * <p>Threads use it without a lock. A lost update only changes which stacks are taken.
 */
final class Pace {
  private static final int MOST_CREDIT = 512;

  /** So much time outside of calls pays for one stack. */
  private static final long PRICE_NANOS = 2_000_000;

  /** A prime, so that the gap which is timed moves through the calls of a loop's body. */
  private static final int PERIOD = 61;

  /** Each set of traits has two to this power of bits, which bounds the calls that count as new. */
  private static final int TRAIT_BITS = 12;

  private final Platform platform;
  private final long[] traitsSeen = new long[(1 << TRAIT_BITS) / Long.SIZE];
  private final long[] detailsSeen = new long[(1 << TRAIT_BITS) / Long.SIZE];
  private long credit = MOST_CREDIT;
  private int toSkip;
  private long lastTrait;
  private long lastDetail = -1;
  private long idleSinceNanos;

  Pace(Platform platform) {
    this.platform = platform;
    idleSinceNanos = platform.nanoTime();
  }

  /**
   * Whether to take the stack of a call.
   *
   * @param trait what tells it from other calls
   * @param detail the same, but it may have so many values that it soon tells nothing
   */
  boolean admits(long trait, long detail) {
    boolean isNew = (trait != lastTrait || detail != lastDetail) && learn(trait, detail);
    if (toSkip > 0) {
      toSkip--;
      return isNew;
    }
    return pay() || isNew;
  }

  /** Returns whether no call like this has been seen. */
  private boolean learn(long trait, long detail) {
    lastTrait = trait;
    lastDetail = detail;
    boolean isNew = add(traitsSeen, trait);
    return add(detailsSeen, Long.rotateLeft(detail, 27) + trait) || isNew;
  }

  /** Marks the end of a call. */
  void rest() {
    if (toSkip <= 0) {
      idleSinceNanos = platform.nanoTime();
    }
  }

  private boolean pay() {
    long now = platform.nanoTime();
    credit = Math.min(MOST_CREDIT, credit + (now - idleSinceNanos) / PRICE_NANOS);
    idleSinceNanos = now;
    if (credit <= 0) {
      toSkip = PERIOD - 1;
      return false;
    }
    credit--;
    return true;
  }

  /** Returns whether the value's bit was clear. */
  private static boolean add(long[] set, long value) {
    long mixed = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
    int bit = (int) (mixed >>> (Long.SIZE - TRAIT_BITS));
    long word = set[bit / Long.SIZE];
    if ((word & 1L << bit) != 0) {
      return false;
    }
    set[bit / Long.SIZE] = word | 1L << bit;
    return true;
  }
}

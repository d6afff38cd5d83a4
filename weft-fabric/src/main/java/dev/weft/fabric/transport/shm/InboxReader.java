package dev.weft.fabric.transport.shm;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static dev.weft.fabric.transport.shm.InboxLayout.LONG;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.TransportListener;
import java.util.function.IntConsumer;

/** The owner's end of an inbox. */
public final class InboxReader {
  /** The source of a frame whose seat is empty. */
  static final long NOBODY = PeerId.ANY;

  private final long base;
  private final long slotsBase;
  private final long dataBase;
  private final int slotMask;
  private final InboxLayout layout;

  private final Span payload = new Span();
  private int slotPosition;
  private int dataPosition;

  public InboxReader(long base, InboxLayout layout) {
    this.base = base;
    this.slotsBase = base + layout.slotsOffset();
    this.dataBase = base + layout.dataOffset();
    this.slotMask = layout.slots() - 1;
    this.layout = layout;

    long head = (long) LONG.getAcquire(ALL, base + InboxLayout.HEAD);
    slotPosition = Cursor.slot(head);
    dataPosition = Cursor.data(head);
  }

  /** Whether the next frame has been published. */
  public boolean hasFrame() {
    int position = slotPosition;
    long mark = (long) LONG.getAcquire(ALL, slot(position) + InboxLayout.MARK);
    return InboxLayout.high(mark) == InboxLayout.stamp(position);
  }

  /** The seat of the writer of the frame that {@link #hasFrame} saw. */
  public int seat() {
    return InboxLayout.high((long) LONG.get(ALL, slot(slotPosition) + InboxLayout.ORIGIN));
  }

  /** Delivers that frame as coming from this peer, and frees its room. */
  public void deliver(long source, TransportListener listener) {
    long slot = slot(slotPosition);
    int length = (int) (long) LONG.get(ALL, slot + InboxLayout.MARK);
    long origin = (long) LONG.get(ALL, slot + InboxLayout.ORIGIN);

    int control = (int) origin;
    try {
      if (!locatePayload(slot, length) || source == NOBODY) {
        listener.onCorruption(
            "a frame of "
                + length
                + " bytes from seat "
                + InboxLayout.high(origin)
                + " in the inbox");
      } else if (control != InboxLayout.ABANDONED) {
        listener.onFrame(
            source,
            control,
            (long) LONG.get(ALL, slot + InboxLayout.WORD_0),
            (long) LONG.get(ALL, slot + InboxLayout.WORD_1),
            payload);
      }
    } finally {
      freeSlot();
    }
  }

  /** Whether a writer's intent is for the next slot. */
  boolean isNext(long intent) {
    return intent != 0 && Cursor.distance(Cursor.slot(intent), slotPosition) == 1;
  }

  int unitsUpTo(long intent) {
    return Cursor.distance(Cursor.data(intent), dataPosition);
  }

  /**
   * Frees the room of the next slot, which was claimed with this intent and will never be
   * published.
   */
  void skip(long intent) {
    dataPosition = Cursor.data(intent);
    freeSlot();
  }

  private void freeSlot() {
    slotPosition = (slotPosition + 1) & Cursor.POSITION_MASK;
    // Volatile, so that the load in hasWaiters cannot pass it.
    LONG.setVolatile(ALL, base + InboxLayout.HEAD, Cursor.of(slotPosition, dataPosition));
  }

  /** Points at the payload, unless the slot puts it outside the inbox. */
  private boolean locatePayload(long slot, int length) {
    if (length >= 0 && length <= InboxLayout.INLINE_BYTES) {
      payload.wrapAddress(slot + InboxLayout.PAYLOAD, length);
      return true;
    }
    dataPosition = (int) (long) LONG.get(ALL, slot + InboxLayout.PAYLOAD);
    int start = (dataPosition - InboxLayout.units(length)) & (layout.dataUnits() - 1);
    long offset = (long) start << InboxLayout.UNIT_SHIFT;
    payload.wrapAddress(dataBase + offset, length);
    return length > 0 && offset + length <= layout.dataBytes();
  }

  /** Whether some writer has asked to be told of the room that {@link #deliver} made. */
  public boolean hasWaiters() {
    return (long) LONG.getVolatile(ALL, base + InboxLayout.ANY_WAITER) != 0;
  }

  /** Names the seat of each waiting writer, and forgets it. */
  public void takeWaiters(IntConsumer wake) {
    LONG.setVolatile(ALL, base + InboxLayout.ANY_WAITER, 0L);
    for (int word = 0; word < layout.waiterWords(); word++) {
      long bits = (long) LONG.getAndSet(ALL, base + InboxLayout.WAITERS + 8L * word, 0L);
      for (; bits != 0; bits &= bits - 1) {
        wake.accept(word * Long.SIZE + Long.numberOfTrailingZeros(bits));
      }
    }
  }

  /**
   * Asks the next writer to ring the doorbell. The bit lies in the word on which writers claim, so
   * each claim comes either before it, and is seen here, or after it, and sees it.
   *
   * @return false if a slot has been claimed and not yet delivered
   */
  public boolean arm() {
    long tail = (long) LONG.getAndBitwiseOr(ALL, base + InboxLayout.TAIL, Cursor.SLEEPING);
    return Cursor.slot(tail) == slotPosition;
  }

  public void disarm() {
    long _ = (long) LONG.getAndBitwiseAnd(ALL, base + InboxLayout.TAIL, ~Cursor.SLEEPING);
  }

  /** Refuses all later claims. */
  public void seal() {
    long _ = (long) LONG.getAndBitwiseOr(ALL, base + InboxLayout.TAIL, Cursor.SEALED);
  }

  /** Whether every claimed slot has been delivered. */
  public boolean isDrained() {
    return tailPosition() == slotPosition;
  }

  int tailPosition() {
    return Cursor.slot((long) LONG.getAcquire(ALL, base + InboxLayout.TAIL));
  }

  /** Whether every slot before a recent position has been delivered. */
  boolean hasReached(int position) {
    return Cursor.distance(slotPosition, position) <= Cursor.POSITION_MASK / 2;
  }

  private long slot(int position) {
    return slotsBase + ((long) (position & slotMask) << InboxLayout.UNIT_SHIFT);
  }
}

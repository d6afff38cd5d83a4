package dev.weft.fabric.transport.shm;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static dev.weft.fabric.transport.shm.InboxLayout.LONG;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Offer;
import java.lang.invoke.VarHandle;
import java.util.Objects;

/** One process's hand in another's inbox. It takes no lock that another writer could hold. */
public final class InboxWriter {
  private final long base;
  private final long slotsBase;
  private final long dataBase;
  private final int slots;
  private final int dataUnits;
  private final int maxPayloadBytes;
  private final int seat;
  private final long intent;
  private final Runnable doorbell;
  private final Span inbox = new Span();

  /** The flags of the tail that the next claim leaves as they are. */
  private long keptFlags;

  /**
   * Attaches to an inbox.
   *
   * @param seat this writer's seat
   * @param doorbell wakes the reader
   */
  public InboxWriter(long base, InboxLayout layout, int seat, Runnable doorbell) {
    this.base = base;
    this.slotsBase = base + layout.slotsOffset();
    this.dataBase = base + layout.dataOffset();
    this.slots = layout.slots();
    this.dataUnits = layout.dataUnits();
    this.maxPayloadBytes = layout.maxPayloadBytes();
    this.seat = Objects.checkIndex(seat, layout.seats());
    this.intent = base + layout.seatOffset(seat) + InboxLayout.SEAT_INTENT;
    this.doorbell = doorbell;
    inbox.wrapAddress(base, layout.totalBytes());
  }

  /**
   * Says that the reader does not watch this writer, and will not until it has had a frame. If the
   * writer died between claiming and ringing, nothing would wake the reader. So the first claim
   * leaves the sleeping bit for the next writer to find.
   */
  void beginUnwatched() {
    keptFlags = Cursor.SLEEPING;
  }

  boolean isSealed() {
    // The fence keeps earlier reads of the owner's memory ahead of this one.
    VarHandle.acquireFence();
    return (tail() & Cursor.SEALED) != 0;
  }

  /** Claims a slot, fills it and publishes it. */
  public Offer offer(int control, long word0, long word1, Span payload, long from, int length) {
    Objects.checkIndex(length, maxPayloadBytes + 1);
    int units = InboxLayout.units(length);
    long tail;
    long next;
    do {
      tail = tail();
      next = advance(tail, units) | (tail & keptFlags);
      boolean sealed = (tail & Cursor.SEALED) != 0;
      if (sealed || !hasRoom(next)) {
        LONG.setRelease(ALL, intent, 0L);
        return sealed ? Offer.CLOSED : Offer.FULL;
      }
      // If this process dies between the claim and the mark, the intent shows whose slot it was.
      LONG.setRelease(ALL, intent, next | Cursor.INTENDED);
    } while (!LONG.compareAndSet(ALL, base + InboxLayout.TAIL, tail, next));

    int published = InboxLayout.ABANDONED;
    try {
      payload.copyTo(from, inbox, payloadAddress(slot(tail), next, units) - base, length);
      published = control;
    } finally {
      // A slot that stayed claimed would hold up every later frame.
      publish(tail, next, published, word0, word1, length);
    }
    return Offer.ACCEPTED;
  }

  private void publish(long tail, long next, int control, long word0, long word1, int length) {
    long slot = slot(tail);
    if (length > InboxLayout.INLINE_BYTES) {
      LONG.set(ALL, slot + InboxLayout.PAYLOAD, (long) Cursor.data(next));
    }
    LONG.set(ALL, slot + InboxLayout.ORIGIN, InboxLayout.pair(seat, control));
    LONG.set(ALL, slot + InboxLayout.WORD_0, word0);
    LONG.set(ALL, slot + InboxLayout.WORD_1, word1);
    LONG.setRelease(
        ALL,
        slot + InboxLayout.MARK,
        InboxLayout.pair(InboxLayout.stamp(Cursor.slot(tail)), length));
    LONG.setRelease(ALL, intent, 0L);
    if ((tail & Cursor.SLEEPING) != 0) {
      doorbell.run();
    }
    keptFlags = 0;
  }

  private long tail() {
    return (long) LONG.getAcquire(ALL, base + InboxLayout.TAIL);
  }

  private long slot(long cursor) {
    return slotsBase + ((long) (Cursor.slot(cursor) & (slots - 1)) << InboxLayout.UNIT_SHIFT);
  }

  /**
   * Asks the reader for a wake-up when it next frees a slot, and then looks again.
   *
   * @return false if an offer of this length would no longer be told {@link Offer#FULL}
   */
  public boolean awaitRoom(int length) {
    long word = base + InboxLayout.WAITERS + 8L * (seat / Long.SIZE);
    long _ = (long) LONG.getAndBitwiseOr(ALL, word, 1L << seat);
    // Volatile, like the reader's store of the head: one of the two sees the other's write.
    LONG.setVolatile(ALL, base + InboxLayout.ANY_WAITER, 1L);
    long head = (long) LONG.getVolatile(ALL, base + InboxLayout.HEAD);
    long tail = (long) LONG.getVolatile(ALL, base + InboxLayout.TAIL);
    return (tail & Cursor.SEALED) == 0 && !fits(advance(tail, InboxLayout.units(length)), head);
  }

  /** Wakes the reader, if it sleeps, without sending it anything. */
  public void wakeReader() {
    long tail = (long) LONG.getAndBitwiseAnd(ALL, base + InboxLayout.TAIL, ~Cursor.SLEEPING);
    if ((tail & Cursor.SLEEPING) != 0) {
      doorbell.run();
    }
  }

  /** The tail after a claim. A payload that would wrap starts at the beginning instead. */
  private long advance(long tail, int units) {
    int data = Cursor.data(tail);
    int left = dataUnits - (data & (dataUnits - 1));
    return Cursor.of(Cursor.slot(tail) + 1, data + units + (units > left ? left : 0));
  }

  private long payloadAddress(long slot, long claimed, int units) {
    int start = (Cursor.data(claimed) - units) & (dataUnits - 1);
    return units == 0
        ? slot + InboxLayout.PAYLOAD
        : dataBase + ((long) start << InboxLayout.UNIT_SHIFT);
  }

  // A head acquired here, directly or through another writer, puts the reader's loads from the
  // freed slots before this writer's stores to them.
  private boolean hasRoom(long next) {
    return fits(next, (long) LONG.getAcquire(ALL, base + InboxLayout.KNOWN_HEAD))
        || findsRoom(next);
  }

  private boolean findsRoom(long next) {
    long head = (long) LONG.getAcquire(ALL, base + InboxLayout.HEAD);
    if (!fits(next, head)) {
      // If the reader has overtaken a stale tail, the inbox is not full: let the claim fail.
      return Cursor.distance(Cursor.slot(next), Cursor.slot(tail())) != 1;
    }
    LONG.setRelease(ALL, base + InboxLayout.KNOWN_HEAD, head);
    return true;
  }

  private boolean fits(long next, long head) {
    return Cursor.distance(Cursor.slot(next), Cursor.slot(head)) <= slots
        && Cursor.distance(Cursor.data(next), Cursor.data(head)) <= dataUnits;
  }
}

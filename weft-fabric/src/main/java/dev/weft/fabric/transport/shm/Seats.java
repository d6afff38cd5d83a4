package dev.weft.fabric.transport.shm;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static dev.weft.fabric.transport.shm.InboxLayout.LONG;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.weft.fabric.transport.PeerId;
import java.lang.foreign.MemorySegment;

/**
 * Who writes to an inbox. A writer takes a seat before its first frame, and the reader frees it
 * once that writer has gone and its frames have been read. See {@link InboxLayout} for the bytes.
 */
record Seats(long base, InboxLayout layout) {
  static final int NONE = -1;

  private static final long FREE = 0;
  private static final long RESERVED = 1;
  private static final long TAKEN = 2;

  /** Takes a free seat, and returns it or {@link #NONE}. */
  int take(long peer, ShmAddress own) {
    for (int step = 0; step < layout.seats(); step++) {
      int seat = Math.floorMod((long) PeerId.index(peer) + step, layout.seats());
      if (LONG.compareAndSet(ALL, at(seat) + InboxLayout.SEAT_STATE, FREE, RESERVED)) {
        LONG.set(ALL, at(seat) + InboxLayout.SEAT_PEER, peer);
        addressAt(seat).copyFrom(MemorySegment.ofArray(own.encode()));
        LONG.setRelease(ALL, at(seat) + InboxLayout.SEAT_STATE, TAKEN);
        return seat;
      }
    }
    return NONE;
  }

  boolean isTaken(int seat) {
    return seat >= 0
        && seat < layout.seats()
        && (long) LONG.getAcquire(ALL, at(seat) + InboxLayout.SEAT_STATE) == TAKEN;
  }

  long peer(int seat) {
    return (long) LONG.get(ALL, at(seat) + InboxLayout.SEAT_PEER);
  }

  byte[] address(int seat) {
    return addressAt(seat).toArray(JAVA_BYTE);
  }

  /** The tail as it is after the claim that this writer is making or filling, or 0 if it is not. */
  long intent(int seat) {
    return (long) LONG.getAcquire(ALL, at(seat) + InboxLayout.SEAT_INTENT);
  }

  void free(int seat) {
    LONG.set(ALL, at(seat) + InboxLayout.SEAT_INTENT, 0L);
    LONG.setRelease(ALL, at(seat) + InboxLayout.SEAT_STATE, FREE);
  }

  private MemorySegment addressAt(int seat) {
    return ALL.asSlice(at(seat) + InboxLayout.SEAT_ADDRESS, ShmAddress.BYTES);
  }

  private long at(int seat) {
    return base + layout.seatOffset(seat);
  }
}

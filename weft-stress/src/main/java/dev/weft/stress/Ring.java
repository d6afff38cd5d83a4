package dev.weft.stress;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.TransportListener;
import dev.weft.fabric.transport.shm.InboxLayout;
import dev.weft.fabric.transport.shm.InboxReader;
import dev.weft.fabric.transport.shm.InboxWriter;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The smallest inbox. A frame is made of one number, so a torn or stale one shows. */
final class Ring implements TransportListener {
  static final int NOTHING = 0;
  static final int TORN = -1;

  /** Payload lengths, in words, that lie in the slot and in the data area. */
  static final int SHORT = 12;

  static final int LONG = 32;

  private static final InboxLayout LAYOUT = new InboxLayout(2, 1024, 2);

  private final MemorySegment memory = Arena.ofAuto().allocate(LAYOUT.totalBytes(), 128);
  final InboxReader reader = new InboxReader(memory.address(), LAYOUT);
  private int taken;

  /** Written by writers and read by the arbiter. */
  boolean rang;

  InboxWriter writer(int source) {
    return new InboxWriter(memory.address(), LAYOUT, source, () -> rang = true);
  }

  /** An inbox that holds frames 1 and 2, and has no room. */
  static Ring full() {
    Ring ring = new Ring();
    new Producer(ring, 1, SHORT).offer();
    new Producer(ring, 2, SHORT).offer();
    return ring;
  }

  /** The number of the next frame, {@link #NOTHING} or {@link #TORN}. */
  int take() {
    taken = NOTHING;
    if (reader.hasFrame()) {
      reader.deliver(reader.seat(), this);
    }
    return taken;
  }

  @Override
  public void onFrame(long source, int control, long word0, long word1, Span payload) {
    long[] words = new long[(int) payload.length() / Long.BYTES];
    payload.copyTo(0, Span.of(words), 0, payload.length());
    boolean whole = word0 == control && word1 == payload.length();
    for (long word : words) {
      whole &= word == control;
    }
    taken = whole ? control : TORN;
  }

  @Override
  public void onCorruption(String what) {
    taken = TORN;
  }

  @Override
  public void onLink(long peer, Link link) {
    throw new AssertionError("an inbox knows no links");
  }

  @Override
  public void onLost(long peer, Loss loss) {
    throw new AssertionError("an inbox knows no links");
  }

  @Override
  public void onContact() {
    throw new AssertionError("an inbox knows no links");
  }
}

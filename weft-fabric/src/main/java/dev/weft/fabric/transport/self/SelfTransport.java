package dev.weft.fabric.transport.self;

import dev.weft.fabric.memory.Scratch;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import org.jspecify.annotations.Nullable;

/** A short ring of frames on the heap, which is also the one link that it offers. */
public final class SelfTransport implements Transport, Link {
  private static final int FRAMES = 16;
  private static final int PAYLOAD_BYTES = 32 * 1024;

  private static final class Frame {
    final Scratch payload = new Scratch();
    int control;
    long word0;
    long word1;
  }

  private final long self;
  private final Frame[] ring = new Frame[FRAMES];
  private int head;
  private int count;
  private boolean sealed;

  public SelfTransport(long self) {
    this.self = self;
    for (int i = 0; i < FRAMES; i++) {
      ring[i] = new Frame();
    }
  }

  @Override
  public String name() {
    return "self";
  }

  @Override
  public byte[] address() {
    return new byte[0];
  }

  @Override
  public @Nullable Link connect(long peer, byte[] address) {
    return peer == self ? this : null;
  }

  @Override
  public Offer offer(int control, long word0, long word1, Span payload, long from, int length) {
    if (sealed) {
      return Offer.CLOSED;
    }
    if (count == FRAMES) {
      return Offer.FULL;
    }
    Frame frame = ring[(head + count) % FRAMES];
    payload.copyTo(from, frame.payload.resize(length), 0, length);
    frame.control = control;
    frame.word0 = word0;
    frame.word1 = word1;
    count++;
    return Offer.ACCEPTED;
  }

  @Override
  public int maxPayloadBytes() {
    return PAYLOAD_BYTES;
  }

  @Override
  public int chunkBytes() {
    return PAYLOAD_BYTES;
  }

  @Override
  public int eagerBytes() {
    return PAYLOAD_BYTES / 2;
  }

  @Override
  public String route() {
    return name();
  }

  @Override
  public @Nullable BulkLane bulk() {
    return null;
  }

  @Override
  public int poll(TransportListener listener) {
    if (count == 0) {
      return 0;
    }
    Frame frame = ring[head];
    try {
      listener.onFrame(self, frame.control, frame.word0, frame.word1, frame.payload.span());
    } finally {
      head = (head + 1) % FRAMES;
      count--;
    }
    return 1;
  }

  @Override
  public boolean seemsReady() {
    return count > 0;
  }

  @Override
  public int descriptor() {
    return NO_DESCRIPTOR;
  }

  @Override
  public long arm() {
    return count > 0 ? 0 : Long.MAX_VALUE;
  }

  @Override
  public void disarm() {}

  @Override
  public void seal() {
    sealed = true;
  }

  @Override
  public boolean isDrained() {
    return count == 0;
  }

  @Override
  public void close() {}
}

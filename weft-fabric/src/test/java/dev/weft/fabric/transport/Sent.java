package dev.weft.fabric.transport;

import dev.weft.fabric.memory.Span;
import java.nio.ByteBuffer;
import java.util.Random;

/** A frame, in a form that can be compared. */
public record Sent(int control, long word0, long word1, ByteBuffer payload) {
  public static Sent random(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return new Sent(
        random.nextInt() | 1, random.nextLong(), random.nextLong(), ByteBuffer.wrap(bytes));
  }

  /** Payloads of an odd length leave from native memory, which some links write in place. */
  public Offer offerTo(Link link) {
    int length = payload.remaining();
    ByteBuffer memory =
        length % 2 == 0
            ? payload
            : ByteBuffer.allocateDirect(length).put(payload.duplicate()).flip();
    return link.offer(control, word0, word1, Span.of(memory), 0, length);
  }
}

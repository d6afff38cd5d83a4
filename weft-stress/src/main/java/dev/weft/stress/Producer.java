package dev.weft.stress;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.shm.InboxWriter;
import java.util.Arrays;

/** A writer with its frame ready, so that an actor does nothing but race. */
record Producer(InboxWriter writer, int number, Span payload) {
  Producer(Ring ring, int number, int words) {
    this(ring.writer(number % 2), number, payload(number, words));
  }

  private static Span payload(int number, int words) {
    long[] payload = new long[words];
    Arrays.fill(payload, number);
    return Span.of(payload);
  }

  Offer offer() {
    return writer.offer(number, number, payload.length(), payload, 0, (int) payload.length());
  }
}

package dev.weft.fabric.transport.library;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the two ends of a link tell each other over TCP. Each is a frame whose word 0 is its kind,
 * and whose word 1 is a count.
 *
 * <pre>
 * kind     count                 meaning
 * HELLO    its whole length      the next part of the {@link Hello}
 * TAKEN    messages taken        an acknowledgement
 * ASK      none                  asks for an ANSWER at once
 * ANSWER   messages taken
 * LAST     messages sent         there will be no more; asks for TAKEN once all have been
 * </pre>
 */
final class Lifeline {
  static final int HELLO = 1;
  static final int TAKEN = 2;
  static final int ASK = 3;
  static final int ANSWER = 4;
  static final int LAST = 5;

  private record Word(int kind, long count, Span payload) {}

  final Link link;
  private final ArrayDeque<Word> unsaid = new ArrayDeque<>();
  private final ByteArrayOutputStream heard = new ByteArrayOutputStream();

  Lifeline(Link link, Hello own) {
    this.link = link;
    byte[] hello = own.encode();
    for (int from = 0; from < hello.length; from += link.maxPayloadBytes()) {
      int to = Math.min(hello.length, from + link.maxPayloadBytes());
      unsaid.addLast(new Word(HELLO, hello.length, Span.of(Arrays.copyOfRange(hello, from, to))));
    }
  }

  void say(int kind, long count) {
    unsaid.addLast(new Word(kind, count, new Span()));
    flush();
  }

  boolean hasUnsaid() {
    return !unsaid.isEmpty();
  }

  void flush() {
    for (Word word; (word = unsaid.peekFirst()) != null; unsaid.removeFirst()) {
      int length = (int) word.payload.length();
      if (link.offer(Link.BETWEEN_TRANSPORTS, word.kind, word.count, word.payload, 0, length)
          == Offer.FULL) {
        return;
      }
    }
  }

  /** Takes a part of the peer's hello, and returns the whole once it is there. */
  @Nullable Hello hear(long wholeBytes, Span part) throws IOException {
    if (wholeBytes > Hello.MAX_BYTES || heard.size() + part.length() > wholeBytes) {
      throw new IOException("it is too long");
    }
    byte[] bytes = new byte[(int) part.length()];
    part.copyTo(0, Span.of(bytes), 0, bytes.length);
    heard.writeBytes(bytes);
    return heard.size() < wholeBytes ? null : Hello.decode(heard.toByteArray());
  }

  /** The other host, as in " to 10.0.0.2", once that is known. */
  String destination() {
    String route = link.route();
    int start = route.indexOf(' ');
    return start < 0 ? "" : route.substring(start, route.lastIndexOf(':'));
  }
}

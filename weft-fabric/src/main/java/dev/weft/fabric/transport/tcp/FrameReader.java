package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.TransportListener;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts a connection's input into frames, however it arrives. */
final class FrameReader {
  private final BytesPool pool;
  private final Span payload = new Span();
  private @Nullable Bytes held;

  FrameReader(BytesPool pool) {
    this.pool = pool;
  }

  /**
   * Reads once, when there is no whole frame, and counts the bytes.
   *
   * @throws EOFException at the end of the stream
   * @throws ProtocolException if the next frame's length is out of bounds
   */
  int fill(Network.Socket socket) throws IOException {
    Bytes bytes = held == null ? pool.take() : held;
    try {
      checkLength(bytes);
      bytes.compact();
      int read = socket.read(bytes, bytes.room());
      if (read < 0) {
        throw new EOFException(
            "the connection ended" + (bytes.length() > 0 ? " in the middle of a frame" : ""));
      }
      checkLength(bytes);
      return read;
    } finally {
      keep(bytes);
    }
  }

  private static void checkLength(Bytes bytes) throws ProtocolException {
    if (isBroken(bytes)) {
      throw new ProtocolException(
          String.format(
              Locale.ROOT,
              "sent a frame of %,d bytes, but the limit is %,d",
              payloadLength(bytes),
              Wire.MAX_PAYLOAD_BYTES));
    }
  }

  private static boolean isBroken(Bytes bytes) {
    return bytes.length() >= Integer.BYTES && payloadLength(bytes) > Wire.MAX_PAYLOAD_BYTES;
  }

  private static long payloadLength(Bytes bytes) {
    return Integer.toUnsignedLong(bytes.buffer.getInt(bytes.start + Wire.LENGTH));
  }

  boolean hasFrame() {
    return held != null
        && held.length() >= Wire.HEADER_BYTES
        && held.length() - Wire.HEADER_BYTES >= payloadLength(held);
  }

  /** Whether there is something to deliver or to complain of, which no input will announce. */
  boolean hasWork() {
    return held != null && (hasFrame() || isBroken(held));
  }

  /** Delivers the frame that {@link #hasFrame} saw. */
  void deliver(long source, TransportListener listener) {
    Bytes bytes = Objects.requireNonNull(held);
    int at = bytes.start;
    int length = (int) payloadLength(bytes);
    payload.slice(bytes.span, at + Wire.HEADER_BYTES, length);
    try {
      listener.onFrame(
          source,
          bytes.buffer.getInt(at + Wire.CONTROL),
          bytes.buffer.getLong(at + Wire.WORD_0),
          bytes.buffer.getLong(at + Wire.WORD_1),
          payload);
    } finally {
      bytes.start += Wire.HEADER_BYTES + length;
      keep(bytes);
    }
  }

  private void keep(Bytes bytes) {
    held = bytes;
    if (bytes.length() == 0) {
      clear();
    }
  }

  void clear() {
    if (held != null) {
      pool.give(held);
      held = null;
    }
  }
}

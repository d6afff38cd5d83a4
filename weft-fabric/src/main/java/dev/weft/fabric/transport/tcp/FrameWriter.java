package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.linux.Sockets;
import dev.weft.fabric.memory.Span;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes frames to a connection, and keeps what the socket has not yet taken of them. */
final class FrameWriter {
  /** From here on, a payload that has a fixed address is written from where it lies. */
  private static final int IN_PLACE_BYTES = 8 * 1024;

  private final BytesPool pool;

  /** The most that may be kept, unless it is a single frame. */
  private final int keepBytes;

  private @Nullable Bytes unsent;

  FrameWriter(BytesPool pool, int maxPayloadBytes) {
    this.pool = pool;
    this.keepBytes = Wire.HEADER_BYTES + maxPayloadBytes;
  }

  /** Puts bytes ahead of the first frame. */
  void beginWith(byte[] preamble) {
    unsent = pool.take();
    unsent.append(preamble);
  }

  /** Takes a whole frame, or none of it and returns false. */
  boolean offer(
      Network.Socket socket,
      int control,
      long word0,
      long word1,
      Span payload,
      long from,
      int length)
      throws IOException {
    int size = Wire.HEADER_BYTES + length;
    if (unsent != null) {
      flush(socket);
    }
    if (unsent != null && unsent.end + size > keepBytes) {
      return false;
    }
    boolean clear = unsent == null;
    Bytes bytes = unsent == null ? pool.take() : unsent;
    try {
      int at = bytes.end;
      putHeader(bytes, at, length, control, word0, word1);
      if (clear && length >= IN_PLACE_BYTES && staysInPlace(payload)) {
        writeInPlace(socket, bytes, payload, from, length);
      } else {
        // The frame counts only after the copy, which throws if the payload's arena is closed.
        payload.copyTo(from, bytes.span, at + Wire.HEADER_BYTES, length);
        bytes.end += size;
      }
      if (clear && bytes.length() > 0) {
        socket.write(bytes);
      }
      return true;
    } finally {
      keep(bytes);
    }
  }

  /** Takes a whole frame without writing it, or none of it and returns false. */
  boolean append(int control, long word0, long word1, Span payload, int length) {
    int size = Wire.HEADER_BYTES + length;
    if ((unsent == null ? 0 : unsent.end) + size > keepBytes) {
      return false;
    }
    Bytes bytes = unsent == null ? pool.take() : unsent;
    try {
      putHeader(bytes, bytes.end, length, control, word0, word1);
      payload.copyTo(0, bytes.span, bytes.end + Wire.HEADER_BYTES, length);
      bytes.end += size;
      return true;
    } finally {
      keep(bytes);
    }
  }

  /**
   * Writes several frames with one system call, which lets the kernel fill its segments, and counts
   * the payload of those that have begun.
   */
  long offerChunks(Network.Socket socket, int control, long word0, Span payload, long from, long to)
      throws IOException {
    Objects.checkFromToIndex(from, to, payload.length());
    if (unsent != null || !staysInPlace(payload)) {
      return 0;
    }
    int chunk = keepBytes - Wire.HEADER_BYTES;
    int length = (int) Math.min(to - from, (long) Sockets.MOST_CHUNKS * chunk);
    Bytes bytes = pool.take();
    try {
      for (int done = 0, at = 0; done < length; done += chunk, at += Wire.HEADER_BYTES) {
        putHeader(bytes, at, Math.min(chunk, length - done), control, word0, from + done);
      }
      int written = socket.writeChunks(bytes, payload.address() + from, length, chunk);
      int done = written / keepBytes * chunk;
      int begun = written % keepBytes;
      if (begun == 0) {
        return done;
      }
      // The last frame may be cut off anywhere, or be whole and short.
      int last = Math.min(chunk, length - done);
      int ofPayload = Math.max(0, begun - Wire.HEADER_BYTES);
      putHeader(bytes, 0, last, control, word0, from + done);
      payload.copyTo(from + done + ofPayload, bytes.span, Wire.HEADER_BYTES, last - ofPayload);
      bytes.start = begun - ofPayload;
      bytes.end = Wire.HEADER_BYTES + last - ofPayload;
      return (long) done + last;
    } finally {
      keep(bytes);
    }
  }

  private static boolean staysInPlace(Span payload) {
    return payload.address() != 0 && !payload.isCloseable();
  }

  private static void putHeader(
      Bytes bytes, int at, int length, int control, long word0, long word1) {
    bytes
        .buffer
        .putInt(at + Wire.LENGTH, length)
        .putInt(at + Wire.CONTROL, control)
        .putLong(at + Wire.WORD_0, word0)
        .putLong(at + Wire.WORD_1, word1);
  }

  private static void writeInPlace(
      Network.Socket socket, Bytes header, Span payload, long from, int length) throws IOException {
    Objects.checkFromIndexSize(from, length, payload.length());
    header.end += Wire.HEADER_BYTES;
    int written = socket.write(header, payload.address() + from, length);
    payload.copyTo(from + written, header.span, header.end, length - written);
    header.end += length - written;
  }

  boolean hasUnsent() {
    return unsent != null;
  }

  void flush(Network.Socket socket) throws IOException {
    if (unsent != null) {
      socket.write(unsent);
      keep(unsent);
    }
  }

  private void keep(Bytes bytes) {
    unsent = bytes;
    if (bytes.length() == 0) {
      clear();
    }
  }

  void clear() {
    if (unsent != null) {
      pool.give(unsent);
      unsent = null;
    }
  }
}

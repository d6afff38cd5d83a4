package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.memory.Span;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A native buffer. The bytes from {@link #start} to {@link #end} have yet to be consumed. */
final class Bytes {
  final ByteBuffer buffer;
  final Span span;
  final long address;
  int start;
  int end;

  private final ByteBuffer window;

  Bytes(int capacity) {
    buffer = ByteBuffer.allocateDirect(capacity).order(ByteOrder.LITTLE_ENDIAN);
    window = buffer.duplicate();
    span = Span.of(buffer);
    address = span.address();
  }

  int length() {
    return end - start;
  }

  int room() {
    return buffer.capacity() - end;
  }

  /** The same memory between two offsets, as NIO takes it. */
  ByteBuffer window(int from, int to) {
    return window.limit(to).position(from);
  }

  void append(byte[] bytes) {
    buffer.put(end, bytes);
    end += bytes.length;
  }

  /** Moves what is unconsumed to the front. */
  void compact() {
    if (start > 0) {
      span.copyTo(start, span, 0, length());
      end -= start;
      start = 0;
    }
  }
}

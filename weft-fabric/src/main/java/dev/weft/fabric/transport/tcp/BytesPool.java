package dev.weft.fabric.transport.tcp;

import java.util.ArrayDeque;

/** Buffers that a connection holds only while a frame is partly read or written. */
final class BytesPool {
  private final ArrayDeque<Bytes> free = new ArrayDeque<>();

  Bytes take() {
    // With room for the next header too, a stream of the largest frames needs no copying forward.
    return free.isEmpty()
        ? new Bytes(Wire.MAX_PAYLOAD_BYTES + 2 * Wire.HEADER_BYTES)
        : free.removeLast();
  }

  void give(Bytes bytes) {
    bytes.start = bytes.end = 0;
    free.addLast(bytes);
  }
}

package dev.weft.fabric.transport.shm;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * How to find an inbox. Its memory and its doorbell have no names, so a peer opens them through the
 * owner's descriptors in procfs, and they go when the last process does.
 *
 * @param neighbourhood the same for all processes that can reach each other in this way
 * @param nonce the inbox's first word, which shows that the process is still the same one
 * @param base where the owner mapped the inbox, for the probe of single copy
 */
record ShmAddress(
    long neighbourhood,
    long pid,
    int memory,
    int doorbell,
    long nonce,
    long base,
    InboxLayout layout) {
  static final int BYTES = 52;

  private static final String MALFORMED = "its shared-memory address is malformed";

  byte[] encode() {
    return ByteBuffer.allocate(BYTES)
        .putLong(neighbourhood)
        .putLong(pid)
        .putInt(memory)
        .putInt(doorbell)
        .putLong(nonce)
        .putLong(base)
        .putInt(layout.slots())
        .putInt(layout.dataBytes())
        .putInt(layout.seats())
        .array();
  }

  static ShmAddress decode(byte[] bytes) throws IOException {
    if (bytes.length != BYTES) {
      throw new IOException(MALFORMED);
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      return new ShmAddress(
          in.getLong(),
          in.getLong(),
          in.getInt(),
          in.getInt(),
          in.getLong(),
          in.getLong(),
          new InboxLayout(in.getInt(), in.getInt(), in.getInt()));
    } catch (IllegalArgumentException malformed) {
      throw new IOException(MALFORMED, malformed);
    }
  }
}

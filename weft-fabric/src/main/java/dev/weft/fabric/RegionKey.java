package dev.weft.fabric;

import java.nio.ByteBuffer;

/**
 * What {@link Region#key} holds. In network byte order:
 *
 * <pre>
 *  version 1 | owner 8 | key 8 | size 8 | read-only 1
 * </pre>
 */
record RegionKey(long owner, long key, long size, boolean readOnly) {
  private static final byte VERSION = 1;
  private static final int BYTES = 26;

  byte[] encode() {
    return ByteBuffer.allocate(BYTES)
        .put(VERSION)
        .putLong(owner)
        .putLong(key)
        .putLong(size)
        .put((byte) (readOnly ? 1 : 0))
        .array();
  }

  static RegionKey decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length != BYTES || in.get() != VERSION) {
      throw new IllegalArgumentException(
          "these " + bytes.length + " bytes are not what Region.key returns");
    }
    return new RegionKey(in.getLong(), in.getLong(), in.getLong(), in.get() != 0);
  }
}

package dev.weft.bench.rank;

import java.nio.ByteBuffer;

/** Bytes that depend on their position, the batch and the sender. */
final class Pattern {
  private Pattern() {}

  static void fill(ByteBuffer buffer, int seed, int sender) {
    for (int i = 0; i < buffer.capacity(); i++) {
      buffer.put(i, at(i, seed, sender));
    }
  }

  static void verify(ByteBuffer buffer, int seed, int sender) {
    for (int i = 0; i < buffer.capacity(); i++) {
      if (buffer.get(i) != at(i, seed, sender)) {
        throw new IllegalStateException("byte " + i + " from rank " + sender + " is wrong");
      }
    }
  }

  private static byte at(int index, int seed, int sender) {
    return (byte) (index + (index >> 8) + (index >> 16) + 7 * seed + 101 * sender);
  }
}

package dev.weft.fabric.transport.tcp;

/**
 * A frame on a connection, after the {@link Handshake}. Numbers are little-endian.
 *
 * <pre>
 *    0  length    4   of the payload, at most 131,072
 *    4  control   4
 *    8  word 0    8
 *   16  word 1    8
 *   24  payload
 * </pre>
 */
final class Wire {
  static final int LENGTH = 0;
  static final int CONTROL = 4;
  static final int WORD_0 = 8;
  static final int WORD_1 = 16;
  static final int HEADER_BYTES = 24;
  static final int MAX_PAYLOAD_BYTES = 128 * 1024;

  private Wire() {}
}

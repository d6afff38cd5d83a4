package dev.weft.fabric.transport.library;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * What each side of a link says first, on its lifeline. In network byte order:
 *
 * <pre>
 * token 8 | link 4 | protocol (UTF) | the library's address
 * </pre>
 *
 * @param token random, and asked of every message that the library brings for this link
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Hello(long token, int link, String protocol, byte[] address) {
  static final int MAX_BYTES = 64 * 1024;

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeLong(token);
      out.writeInt(link);
      out.writeUTF(protocol);
      out.write(address);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  static Hello decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    return new Hello(in.readLong(), in.readInt(), in.readUTF(), in.readAllBytes());
  }
}

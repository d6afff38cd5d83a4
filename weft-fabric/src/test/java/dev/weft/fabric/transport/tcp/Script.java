package dev.weft.fabric.transport.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What a peer says on a connection, written from docs/wire.md and not with the product's code. */
final class Script {
  static final int HELLO = 32;
  static final int SIGNED = 33;

  private Script() {}

  static byte[] hello(long id, int version) {
    int order = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? 0 : 1;
    return ByteBuffer.allocate(HELLO)
        .put("WEFT".getBytes(UTF_8))
        .put((byte) version)
        .put((byte) order)
        .putLong(8, id)
        .array();
  }

  static byte[] sign(byte[] secret, int which, byte[] dialersHello, byte[] acceptorsHello) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret, "HmacSHA256"));
      byte[] first = {(byte) which};
      return join(first, mac.doFinal(join(first, dialersHello, acceptorsHello)));
    } catch (GeneralSecurityException missing) {
      throw new AssertionError(missing);
    }
  }

  static byte[] header(int length, int control, long word0, long word1) {
    return ByteBuffer.allocate(24)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(length)
        .putInt(control)
        .putLong(word0)
        .putLong(word1)
        .array();
  }

  /** A message of eight bytes, which needs no more than the first allowance. */
  static byte[] eager(long tag) {
    return join(header(8, 1, tag, 0), new byte[8]);
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }
}

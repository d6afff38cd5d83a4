package dev.weft.fabric.transport.tcp;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Random;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * How a connection starts. Each side proves that it knows the secret, which is never sent.
 *
 * <pre>
 *  dialer   hello &gt;            proof &gt;
 *  acceptor          &lt; hello             &lt; verdict
 * </pre>
 *
 * <p>A hello is 32 bytes, big-endian. A proof or a verdict is a byte that says which one it is, and
 * then the HMAC-SHA256, under the secret, of that byte and of the two hellos in the order sent.
 *
 * <pre>
 *    0  magic     4   "WEFT"
 *    4  version   1   of the handshake and of the frames
 *    5  order     1   0 if the host is little-endian, else 1
 *    6  zero      2
 *    8  id        8   of the endpoint; not negative
 *   16  nonce    16
 * </pre>
 */
final class Handshake {
  static final int VERSION = 1;
  static final int HELLO_BYTES = 32;
  static final int SIGNED_BYTES = 33;

  /** A proof: this connection is to carry the frames. */
  static final byte OPEN = 1;

  /** A proof: there is a connection already, and only the secret is to be checked. */
  static final byte CHECK = 2;

  /** A verdict: frames follow. */
  static final byte ACCEPTED = 16;

  /** A verdict: the secret is right, and there is a connection already. */
  static final byte KNOWN = 17;

  /** A verdict: the acceptor's own connection to the dialer is about to open. */
  static final byte CROSSED = 18;

  /** A verdict: the acceptor has given the dialer up for lost. */
  static final byte LOST = 19;

  /** A verdict, with zeros for its HMAC. */
  static final byte WRONG_SECRET = 20;

  private static final int MAGIC = 0x57454654;
  private static final int VERSION_OFFSET = 4;
  private static final int ORDER_OFFSET = 5;
  private static final int ID_OFFSET = 8;
  private static final int NONCE_BYTES = 16;
  private static final String ALGORITHM = "HmacSHA256";
  private static final byte ORDER =
      (byte) (ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? 0 : 1);

  private final byte[] secret;
  private final byte[] dialersHello;
  private final byte[] acceptorsHello;

  Handshake(byte[] secret, byte[] dialersHello, byte[] acceptorsHello) {
    this.secret = secret;
    this.dialersHello = dialersHello;
    this.acceptorsHello = acceptorsHello;
  }

  static byte[] hello(long id, Random random) {
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    return ByteBuffer.allocate(HELLO_BYTES)
        .putInt(MAGIC)
        .put((byte) VERSION)
        .put(ORDER)
        .putShort((short) 0)
        .putLong(id)
        .put(nonce)
        .array();
  }

  /** Checks as much of a hello as has arrived, since that of another version may be shorter. */
  static void checkHello(byte[] start) throws ProtocolException {
    ByteBuffer hello = ByteBuffer.wrap(start);
    if ((start.length >= Integer.BYTES && hello.getInt(0) != MAGIC)
        || (start.length == HELLO_BYTES && id(start) < 0)) {
      throw new ProtocolException("it is not Weft");
    }
    if (start.length > VERSION_OFFSET && start[VERSION_OFFSET] != VERSION) {
      throw new ProtocolException(
          "it speaks version "
              + Byte.toUnsignedInt(start[VERSION_OFFSET])
              + " of the protocol, not "
              + VERSION);
    }
    if (start.length > ORDER_OFFSET && start[ORDER_OFFSET] != ORDER) {
      throw new ProtocolException("its host has the other byte order");
    }
  }

  static long id(byte[] hello) {
    return ByteBuffer.wrap(hello).getLong(ID_OFFSET);
  }

  /** A proof or a verdict. */
  byte[] sign(byte which) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret, ALGORITHM));
      mac.update(which);
      mac.update(dialersHello);
      return ByteBuffer.allocate(SIGNED_BYTES).put(which).put(mac.doFinal(acceptorsHello)).array();
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException("every JDK has " + ALGORITHM, missing);
    }
  }

  boolean verifies(byte[] signed) {
    return MessageDigest.isEqual(signed, sign(signed[0]));
  }
}

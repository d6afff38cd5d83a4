package dev.weft.fabric;

import dev.weft.fabric.engine.Surroundings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * The addresses that an endpoint has been given, and their form as text: {@code weft1:}, and then
 * the id, the engine's address and a CRC-32 of the two, in URL-safe Base64.
 */
final class AddressBook implements Surroundings {
  private static final String PREFIX = "weft1:";
  private static final int LONGEST_TEXT = 4096;

  private final long self;
  private final Map<Long, byte[]> addresses = new ConcurrentHashMap<>();

  AddressBook(long self) {
    this.self = self;
  }

  static String name(long id) {
    return "endpoint " + HexFormat.of().toHexDigits(id).substring(8);
  }

  static void note(String text) {
    System.err.println("weft: " + text);
  }

  String format(byte[] address) {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + address.length + Integer.BYTES);
    bytes.putLong(self).put(address).putInt(checksum(bytes.array()));
    return PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
  }

  /** Keeps an address, and returns its id. No error repeats the text, which holds a secret. */
  long add(String text) {
    String word = text.strip();
    if (!word.startsWith(PREFIX) || word.length() > LONGEST_TEXT) {
      throw new IllegalArgumentException(
          "that is not what Endpoint.address returns, which starts with "
              + PREFIX
              + "; for a host and a port, use Endpoint.connect");
    }
    ByteBuffer bytes = ByteBuffer.wrap(decode(word.substring(PREFIX.length())));
    int end = bytes.capacity() - Integer.BYTES;
    if (end <= Long.BYTES || bytes.getInt(end) != checksum(bytes.array()) || bytes.getLong(0) < 0) {
      throw new IllegalArgumentException("the address has been cut short or changed on its way");
    }
    addresses.put(bytes.getLong(0), Arrays.copyOfRange(bytes.array(), Long.BYTES, end));
    return bytes.getLong(0);
  }

  private static byte[] decode(String base64) {
    try {
      return Base64.getUrlDecoder().decode(base64);
    } catch (IllegalArgumentException damaged) {
      return new byte[0];
    }
  }

  private static int checksum(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, bytes.length - Integer.BYTES);
    return (int) crc.getValue();
  }

  @Override
  public byte[] addressOf(long peer) throws IOException {
    byte[] address = addresses.remove(peer);
    if (address == null) {
      throw new IOException("its address is not known");
    }
    return address;
  }

  @Override
  public void onSlowClose(List<Long> peers) {
    note(
        name(self)
            + " is still closing, and waits for "
            + peers.stream().map(AddressBook::name).collect(Collectors.joining(", "))
            + "; close(Duration) would give up");
  }

  /** An application whose receives are all from any peer would otherwise never learn of it. */
  @Override
  public void onFault(long peer, String what) {
    note(
        name(self) + " " + (peer == self ? what : "has cut off " + name(peer) + ", which " + what));
  }
}

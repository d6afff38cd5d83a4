package dev.weft.fabric.transport.tcp;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where an endpoint listens, and the secret that it asks for. In network byte order:
 *
 * <pre>
 *  length 1 | secret | count 1 | for each: length 1 | IPv4 or IPv6 address | port 2
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TcpAddress(byte[] secret, List<InetSocketAddress> places) {
  static final int MOST_PLACES = 32;

  byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(2 + secret.length + 19 * places.size());
    out.put((byte) secret.length).put(secret).put((byte) places.size());
    for (InetSocketAddress place : places) {
      byte[] host = place.getAddress().getAddress();
      out.put((byte) host.length).put(host).putShort((short) place.getPort());
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  static TcpAddress decode(byte[] bytes) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      byte[] secret = counted(in);
      List<InetSocketAddress> places = new ArrayList<>();
      for (int count = Byte.toUnsignedInt(in.get()); count > 0; count--) {
        places.add(
            new InetSocketAddress(
                InetAddress.getByAddress(counted(in)), Short.toUnsignedInt(in.getShort())));
      }
      if (secret.length > 0
          && !places.isEmpty()
          && places.size() <= MOST_PLACES
          && !in.hasRemaining()) {
        return new TcpAddress(secret, places);
      }
    } catch (BufferUnderflowException | UnknownHostException _) {
      // Refused below.
    }
    throw new IOException("its TCP address is malformed");
  }

  private static byte[] counted(ByteBuffer in) {
    byte[] bytes = new byte[Byte.toUnsignedInt(in.get())];
    in.get(bytes);
    return bytes;
  }

  /** As people write it: "10.0.0.2:4000", or "[fd00::2]:4000". */
  public static String format(InetSocketAddress place) {
    String host = host(place.getAddress());
    return (place.getAddress() instanceof Inet6Address ? "[" + host + "]" : host)
        + ":"
        + place.getPort();
  }

  /** In IPv6, the longest run of two or more zeros is left out, as other tools print it. */
  public static String host(InetAddress address) {
    String text = address.getHostAddress();
    for (int zeros = 8; zeros >= 2 && address instanceof Inet6Address; zeros--) {
      String shorter = text.replaceFirst("(^|:)0(:0){" + (zeros - 1) + "}(:|$|(?=%))", "::");
      if (!shorter.equals(text)) {
        return shorter;
      }
    }
    return text;
  }
}

package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;

/**
 * Bytes are either refused with an IOException, or an address that can be written and read again.
 */
final class AddressTarget {
  private AddressTarget() {}

  static Stream<byte[]> seeds() {
    InetSocketAddress v6 = new InetSocketAddress(InetAddress.ofLiteral("fd00:0:0:1::2"), 65_535);
    return Stream.of(List.of(Mode.ANY_PORT), List.of(v6, Mode.ANY_PORT))
        .map(places -> new TcpAddress(Mode.secret(), places).encode());
  }

  static void check(byte[] input) throws IOException {
    TcpAddress address;
    try {
      address = TcpAddress.decode(input);
    } catch (IOException refused) {
      assertThat(refused).hasMessage("its TCP address is malformed");
      return;
    }
    assertThat(address.places()).hasSizeBetween(1, TcpAddress.MOST_PLACES);
    TcpAddress again = TcpAddress.decode(address.encode());
    assertThat(again.secret()).isNotEmpty().isEqualTo(address.secret());
    assertThat(again.places()).isEqualTo(address.places());
    for (InetSocketAddress place : address.places()) {
      assertThat(InetAddress.ofLiteral(TcpAddress.host(place.getAddress())))
          .isEqualTo(place.getAddress());
    }
  }
}

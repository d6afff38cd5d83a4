package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TcpAddressTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "10.0.0.0",
        "::",
        "::1",
        "fd00::",
        "fd00::2",
        "1:0:2:3:4:5:6:7",
        "1:2:3:4:5:6:7:0",
        "1:0:0:2::3",
        "1::2:0:0:3:4",
        "10::20:0",
        "fe80::%3",
        "fe80::1%3"
      })
  void aHostIsWrittenInItsShortestForm(String text) {
    assertThat(TcpAddress.host(InetAddress.ofLiteral(text))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"10.0.0.2, 10.0.0.2:4000", "fd00::2, [fd00::2]:4000"})
  void aPlaceHasBracketsInIpv6(String host, String text) {
    assertThat(TcpAddress.format(new InetSocketAddress(InetAddress.ofLiteral(host), 4000)))
        .isEqualTo(text);
  }

  @Test
  void theBytesAreAsDocumented() throws IOException {
    byte[] bytes = HexFormat.of().parseHex("02abcd01040a000002ffff");
    TcpAddress address = TcpAddress.decode(bytes);
    assertThat(address.secret()).containsExactly(0xab, 0xcd);
    assertThat(address.places()).map(TcpAddress::format).containsExactly("10.0.0.2:65535");
    assertThat(address.encode()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0001040a000002ffff",
        "01ab00",
        "01ab01030a0000ffff",
        "01ab01040a000002ff",
        "01ab02040a000002ffff",
        "01ab01040a000002ffff00"
      })
  void malformedBytesAreRefused(String hex) {
    assertThatThrownBy(() -> TcpAddress.decode(HexFormat.of().parseHex(hex)))
        .isInstanceOf(IOException.class);
  }
}

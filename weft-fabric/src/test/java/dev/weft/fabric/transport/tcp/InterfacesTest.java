package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterfacesTest {
  private static final List<Interfaces.Own> HOST =
      List.of(
          own("eth0", "10.0.0.1", 24),
          own("docker0", "172.17.0.1", 16),
          own("lo", "127.0.0.1", 8),
          own("eth0", "fd00::1", 64),
          own("lo", "::1", 128));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''            | ''         | false | 10.0.0.1 172.17.0.1 127.0.0.1 fd00::1 ::1
      ''            | ''         | true  | 127.0.0.1 ::1
      ''            | ::/0       | true  | 127.0.0.1
      eth0          | ''         | true  | 10.0.0.1 fd00::1
      fd00::/8,eth0 | ''         | false | fd00::1 10.0.0.1
      lo,eth0       | 0.0.0.0/0  | false | ::1 fd00::1
      ''            | docker0,lo | false | 10.0.0.1 fd00::1
      ib0,10.0.0.1  | ''         | false | 10.0.0.1
      """)
  void listensOnWhatTheListsLeave(String include, String exclude, boolean oneHost, String expected)
      throws IOException {
    assertThat(Interfaces.toListenOn(HOST, lists(include, exclude), oneHost))
        .map(TcpAddress::host)
        .containsExactly(expected.split(" "));
  }

  @Test
  void whenNothingIsLeftTheErrorShowsTheListsAndTheHost() {
    assertThatThrownBy(() -> Interfaces.toListenOn(HOST, lists("ib0", "lo"), false))
        .hasMessageContainingAll(
            "--tcp-include 'ib0'", "--tcp-exclude 'lo'", "eth0 10.0.0.1", "lo ::1");
  }

  @Test
  void listensOnNoMoreThanAnAddressHolds() throws IOException {
    List<Interfaces.Own> many =
        IntStream.range(0, 100).mapToObj(i -> own("eth" + i, "10.0.0." + i / 2, 8)).toList();
    assertThat(Interfaces.toListenOn(many, lists("", ""), false))
        .hasSize(TcpAddress.MOST_PLACES)
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      127.0.0.1 172.17.0.1 10.0.0.2 ::1       | 10.0.0.2
      192.168.0.2 fd01::2 fd00::2 10.0.0.2    | fd00::2 10.0.0.2 192.168.0.2 fd01::2
      10.0.0.1 172.17.0.1 127.0.0.1           | 127.0.0.1 10.0.0.1 172.17.0.1
      10.0.0.1                                | 10.0.0.1
      """)
  void triesNeighboursFirstAndSharedAddressesOnlyOnOneHost(String offered, String expected) {
    List<InetSocketAddress> places =
        Stream.of(offered.split(" "))
            .map(host -> new InetSocketAddress(InetAddress.ofLiteral(host), 1))
            .toList();
    assertThat(Interfaces.toTry(places, HOST))
        .map(place -> TcpAddress.host(place.getAddress()))
        .containsExactly(expected.split(" "));
  }

  private static Settings lists(String include, String exclude) {
    return Settings.defaults()
        .with(Setting.TCP_INCLUDE, include)
        .with(Setting.TCP_EXCLUDE, exclude);
  }

  private static Interfaces.Own own(String name, String address, int prefixBits) {
    return new Interfaces.Own(name, InetAddress.ofLiteral(address), prefixBits);
  }
}

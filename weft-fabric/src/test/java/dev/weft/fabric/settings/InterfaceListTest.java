package dev.weft.fabric.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterfaceListTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                 | eth0     | 10.1.2.3 | -1
      eth0               | eth0     | 10.1.2.3 | 0
      eth                | eth0     | 10.1.2.3 | -1
      ib0 , eth0:1       | eth0:1   | 10.1.2.3 | 1
      eth0.100           | eth0.100 | fd00::1  | 0
      10.1.2.3           | eth0     | 10.1.2.3 | 0
      10.1.2.2           | eth0     | 10.1.2.3 | -1
      10.1.2.2/31        | eth0     | 10.1.2.3 | 0
      10.1.0.0/23        | eth0     | 10.1.2.3 | -1
      10.1.0.0/22,eth0   | eth0     | 10.1.2.3 | 0
      ::/0,0.0.0.0/0     | eth0     | 200.0.0.1 | 1
      0.0.0.0/0,fc00::/7 | eth0     | fd00::1  | 1
      ::1                | lo       | ::1      | 0
      """)
  void theFirstEntryThatPicksAnAddressCounts(String list, String name, String address, int index) {
    assertThat(InterfaceList.parse(list).indexOf(name, InetAddress.ofLiteral(address)))
        .isEqualTo(index);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",",
        "eth0,",
        "eth 0",
        "eth0/8",
        "/8",
        "10.0.0.0/",
        "10.0.0.0/33",
        "10.0.0.0/-1",
        "10.0.0.256",
        "10.1/16",
        "10",
        "::/129",
        "fd00:::1",
        "10.0.0.0/8/8"
      })
  void aMalformedEntryIsRefused(String list) {
    assertThatThrownBy(() -> InterfaceList.parse(list))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Setting.TCP_INCLUDE.check("--tcp-include", list))
        .hasMessageStartingWith("--tcp-include is '" + list + "', but must be");
  }
}

package dev.weft.cli.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostfileTest {
  private static List<String> read(String text) {
    return Hostfile.parse("hosts", text).stream()
        .map(it -> it.host().login() + " " + it.slots().orElse(0) + " " + it.maxSlots())
        .toList();
  }

  @Test
  void readsTheSyntaxOfOpenMpiAndOfMpich() {
    String text =
        "\uFEFF# nodes\r\n\r\nant\r\n\tbee  slots = 4\tmax-slots=8 # fast\r\nann@cat:2\n"
            + "dog:3 user=bob\n[2001:db8::2]:5\nelk max_slots=6";
    assertThat(read(text))
        .containsExactly(
            "ant 0 4096",
            "bee 4 8",
            "ann@cat 2 4096",
            "bob@dog 3 4096",
            "2001:db8::2 5 4096",
            "elk 6 6");
  }

  @Test
  void aHostThatIsNamedAgainGainsSlots() {
    assertThat(read("ant\nbee\nANT\nant slots=2\n")).containsExactly("ant 4 4096", "bee 0 4096");
  }

  @Test
  void allNamesOfThisMachineAreOneHost() {
    assertThat(Hostfile.parse("hosts", "localhost\n127.0.0.1\n[::1]\n" + HostName.HERE))
        .containsExactly(Berth.of(HostName.HERE, 4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          bee slots=0             | slots is '0', but must be a number from 1 to 4096
          bee:many                | the number of slots is 'many'
          bee slots               | 'slots' is not understood: a line is HOST
          bee cat                 | 'cat' is not understood
          bee:2 slots=2           | slots is given twice
          bee slots=4 max_slots=2 | bee has more slots than max_slots
          bee ifhn=bee-ib         | 'ifhn=bee-ib' is not understood: choose the interface with
          2001:db8::2                 | '2001:db8::2' has two colons
          -oProxyCommand=x        | '-oProxyCommand=x' is not a host's name
          $(reboot)               | '$(reboot)' is not a host's name
          """)
  void aBadLineIsNamed(String line, String message) {
    assertThatThrownBy(() -> read("ant\n\n" + line)).hasMessageStartingWith("hosts:3: " + message);
  }

  @Test
  void aFileWithNoHostOrNoEndIsRefused() {
    assertThatThrownBy(() -> read("# none\n")).hasMessageContaining("names no host");
    assertThatThrownBy(() -> Hostfile.read(Path.of("/dev/zero"))).hasMessageContaining("1 MiB");
  }
}

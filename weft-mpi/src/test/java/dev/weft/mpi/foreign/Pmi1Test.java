package dev.weft.mpi.foreign;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Pmi1Test {
  /** A launcher with the faults of them all, whose replies come a few bytes at a time. */
  private static final class Server implements Pmi1.Line {
    final Map<String, String> values = new HashMap<>();
    String reply = "";
    boolean hasHungUp;

    @Override
    public void write(byte[] bytes) {
      String line = new String(bytes, US_ASCII);
      assertThat(line).hasSizeLessThan(1024).containsOnlyOnce("\n").endsWith("\n");
      Map<String, String> fields = new HashMap<>();
      for (String word : line.strip().split(" ", -1)) {
        assertThat(word).matches("[^=]+=[^=]+");
        fields.put(word.split("=", -1)[0], word.split("=", -1)[1]);
      }
      assertThat(fields.getOrDefault("key", "")).hasSizeLessThan(64);
      reply = hasHungUp ? "" : answer(fields) + "\n";
    }

    private String answer(Map<String, String> fields) {
      String key = fields.get("key");
      return switch (fields.get("cmd")) {
        case "init" -> "rc=0 cmd=response_to_init";
        case "get_maxes" -> "cmd=maxes vallen_max=1024 keylen_max=64";
        case "get_my_kvsname" -> "cmd=my_kvsname kvsname=1.0";
        case "get_appnum" -> "cmd=appnum appnum=-1";
        case "put" ->
            "cmd=put_result rc=" + (values.put(key, fields.get("value")) == null ? 0 : -1);
        case "get" ->
            values.containsKey(key)
                ? "value=" + values.get(key) + " cmd=get_result"
                : "cmd=get_result rc=-1 msg=not_found value=unknown";
        default -> "cmd=unknown";
      };
    }

    @Override
    public byte[] read() {
      String some = reply.substring(0, Math.min(7, reply.length()));
      reply = reply.substring(some.length());
      return some.getBytes(US_ASCII);
    }

    @Override
    public void interject(byte[] bytes) {
      write(bytes);
    }
  }

  private final Server server = new Server();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 524, 525, 526, 1050, 20_000})
  void aValueOfAnyLengthComesBack(int length) throws IOException {
    byte[] value = new byte[length];
    new Random(length).nextBytes(value);
    new Pmi1(server, 4095, 4096).put("address", value);
    assertThat(new Pmi1(server, 0, 4096).get(4095, "address")).isEqualTo(value);
  }

  @Test
  void aFailureSaysWhatTheLauncherDid() throws IOException {
    Pmi1 pmi = new Pmi1(server, 0, 2);
    assertThatThrownBy(() -> pmi.get(1, "address"))
        .hasMessageContaining("get with 'cmd=get_result rc=-1");
    assertThatThrownBy(pmi::fence).hasMessageContaining("barrier_in with 'cmd=unknown'");
    pmi.put("address", new byte[1]);
    server.values.replaceAll((_, _) -> "cut");
    assertThatThrownBy(() -> pmi.get(0, "address")).hasMessageContaining("garbled");
    server.hasHungUp = true;
    assertThatThrownBy(pmi::fence).hasMessage("the launcher has hung up");
  }
}

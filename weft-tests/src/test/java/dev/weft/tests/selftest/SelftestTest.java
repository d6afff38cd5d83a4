package dev.weft.tests.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code weft selftest}, with its members in separate processes. */
class SelftestTest {
  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void everyScenarioGetsARow(String transport) {
    List<String> lines =
        Command.weft("selftest", "--transport", transport, "--repeat", 1).run().expect(0).lines();

    assertThat(lines.stream().map(row -> row.split(" ", 2)[0]))
        .containsExactly(
            "scenario",
            "last-send",
            "peek-claim",
            "doorbell",
            "accumulate",
            "first-contact",
            "patterns");
    assertThat(lines.subList(1, lines.size()))
        .allMatch(row -> row.matches("[a-z-]+ +" + transport + " +pass 1/1 +pass 1/1"));
  }

  /** Seed 1 has no credit at all, so the ten messages are more headers than the limit allows. */
  @Test
  void aFailureGivesItsSeedAndItsCauseAndStatusOne() {
    List<String> lines =
        Command.weft(
                "selftest", "-n", 2, "--repeat", 1, "--seed", 1, "--header-limit", 1, "peek-claim")
            .run()
            .expect(1)
            .lines();

    assertThat(lines.get(1)).startsWith("peek-claim").endsWith("FAIL 0/1");
    assertThat(lines)
        .contains("peek-claim failed with the smallest sizes and --seed 1:")
        .anyMatch(line -> line.startsWith("  member 1: ") && line.contains("--header-limit"));
  }

  @Test
  void badArgumentsAreUsageErrors() {
    assertThat(Command.weft("selftest", "speed").run().expect(2).stderr())
        .contains("'speed' is not a scenario", "last-send, peek-claim");
    assertThat(Command.weft("selftest", "--transport", "udp").run().expect(2).stderr())
        .contains("--transport is 'udp'");
  }
}

package dev.weft.selftest.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.weft.selftest.trial.Outcome;
import dev.weft.selftest.trial.Sizes;
import dev.weft.selftest.trial.Team;
import dev.weft.selftest.trial.Trials;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every transport passes every scenario, with its members as threads of this JVM. */
class ConformanceTest {
  private static final int RUNS = 10;

  static List<Arguments> cases() {
    List<Arguments> cases = new ArrayList<>();
    for (Scenario scenario : Scenario.values()) {
      for (Sizes sizes : Sizes.values()) {
        cases.add(arguments(scenario, "shm", "on", sizes));
        cases.add(arguments(scenario, "tcp", "on", sizes));
        cases.add(arguments(scenario, "tcp", "off", sizes));
      }
    }
    return cases;
  }

  @ParameterizedTest(name = "{0} on {1}, native {2}, {3} sizes")
  @MethodSource("cases")
  void passes(Scenario scenario, String transport, String nativeCalls, Sizes sizes)
      throws InterruptedException {
    Trials trials =
        new Trials(
            Team.alone(),
            Map.of("transport", transport, "native", nativeCalls, "tcp-include", "lo"),
            Duration.ofSeconds(10));
    long first = ThreadLocalRandom.current().nextLong(1_000_000_000);

    for (long seed = first; seed < first + 2 * RUNS; seed++) {
      if (Sizes.of(seed) == sizes) {
        Outcome outcome = trials.run(scenario, seed);
        assertThat(outcome.problems())
            .as(
                "weft selftest -n 1 --transport %s --native %s --seed %d %s",
                transport, nativeCalls, seed, scenario.word())
            .isEmpty();
        assertThat(outcome.transports()).containsExactly(transport);
      }
    }
  }
}

package dev.weft.fabric.transport.tcp;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The decision that a host is dead, for kernels and timeouts that no real test can wait for. */
class VigilTest {
  private static final int TIMEOUT_SECONDS = 30;

  private final Vigil vigil = new Vigil(SECONDS.toNanos(TIMEOUT_SECONDS));

  @Test
  void anAnswerThatIsOwedForTheTimeoutIsDeath() {
    for (int second = 0; second < TIMEOUT_SECONDS; second += 3) {
      assertThat(findsDead(second, 7, true)).isFalse();
    }
    assertThat(findsDead(TIMEOUT_SECONDS, 7, true)).isTrue();
  }

  @Test
  void aProbeAfterMinutesOfSilenceGetsTimeToBeAnswered() {
    for (int second = 0; second < 120; second += 3) {
      assertThat(findsDead(second, 7, false)).isFalse();
    }
    assertThat(findsDead(120, 7, true)).isFalse();
    assertThat(findsDead(123, 8, false)).isFalse();
  }

  @Test
  void aBusyLinkAlwaysOwesAnAnswerAndLivesEvenIfThisProcessWasStopped() {
    assertThat(findsDead(0, 7, true)).isFalse();
    assertThat(findsDead(3, 8, true)).isFalse();
    assertThat(findsDead(600, 9, true)).isFalse();
    assertThat(findsDead(603, 9, true)).isFalse();
  }

  @Test
  void keepAliveGivesUpJustAfterEveryTimeoutThatCanBeSet() {
    for (int seconds = 2; seconds <= 86_400; seconds++) {
      HostTimeout timeout = new HostTimeout(seconds);
      assertThat(timeout.probeSeconds() * (1 + timeout.probes()))
          .isBetween(seconds, seconds + seconds / 6);
      // What Linux accepts.
      assertThat(timeout.probeSeconds()).isBetween(1, 32_767);
      assertThat(timeout.probes()).isBetween(1, 127);
      assertThat(timeout.retryMillis()).isBetween(1000, 120_000);
    }
  }

  private boolean findsDead(int second, long signs, boolean isAnswerOwed) {
    return vigil.findsDead(new Vitals(signs, isAnswerOwed), SECONDS.toNanos(second));
  }
}

package dev.weft.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Light;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A short batch of each kind of trial. dev/soak runs a long one. */
@Light
class HuntTest {
  /** The seeds within which {@link GuardsTest} must find each fault. */
  static final int TRAFFIC_SEEDS = 300;

  @ParameterizedTest
  @CsvSource({"traffic, " + TRAFFIC_SEEDS, "deadlocks, 60", "teamwork, 30", "survival, 40"})
  void randomProgramsBreakNoPromise(String kind, int seeds) throws InterruptedException {
    assertThat(Hunt.firstFailure(kind, 1, seeds)).isEmpty();
  }

  @Test
  void aDeadlockIsFoundThoughALaneWasBusyWhenItsRankSpoke() throws InterruptedException {
    assertThat(Hunt.firstFailure("deadlocks", 574_155_499, 1)).isEmpty();
  }

  @Test
  void aRevocationReachesASendThatIsPollingForCredit() throws InterruptedException {
    assertThat(Hunt.firstFailure("survival", 574_152_634, 1)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aSeedRepeatsItsTrial(Hunt hunt) throws InterruptedException {
    long first = hunt.trace(2);
    assertThat(hunt.trace(2)).isEqualTo(first);
    assertThat(hunt.trace(3)).isNotEqualTo(first);
  }
}

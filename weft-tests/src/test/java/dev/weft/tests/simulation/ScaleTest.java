package dev.weft.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Light;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a rank costs grows no faster than its algorithm needs. dev/simulate goes to 1,024 ranks. */
@Light
class ScaleTest {
  private static final int FEW = 8;
  private static final int MANY = 64;

  /** Twice the rounds, and some room for what is not quite proportional to them. */
  private static final double MOST_GROWTH = 3;

  @ParameterizedTest
  @EnumSource
  void costsGrowWithTheLogarithmOfTheRanks(Scale job) throws InterruptedException {
    Scale.Cost few = job.run(FEW, /* weighs= */ false);
    Scale.Cost many = job.run(MANY, /* weighs= */ false);
    assertThat(many.frames()).isLessThanOrEqualTo(MOST_GROWTH * few.frames());
    assertThat(many.connections()).isLessThanOrEqualTo(MOST_GROWTH * few.connections());
    assertThat(many.report().lines()).as(many.report()).hasSizeLessThan(25);
  }
}

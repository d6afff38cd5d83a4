package dev.weft.mpi.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.platform.Platform;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When stacks are taken, on a clock that the test moves. */
class PaceTest {
  private static final long MILLISECOND = 1_000_000;

  private long now;
  private int clockReads;

  private final Pace pace =
      new Pace(
          (Platform)
              Proxy.newProxyInstance(
                  Platform.class.getClassLoader(),
                  new Class<?>[] {Platform.class},
                  (_, _, _) -> {
                    clockReads++;
                    return now;
                  }));

  @Test
  void aHotLoopTakesOnlyItsFirstStacksAndSeldomReadsTheClock() {
    assertThat(stacksIn(500, 100, 100)).isEqualTo(500);
    stacksIn(500, 100, 100);
    clockReads = 0;
    assertThat(stacksIn(100_000, 100, 100)).isZero();
    assertThat(clockReads).isLessThan(4_000);
  }

  @Test
  void aLoopOfLongCallsIsHotToo() {
    stacksIn(1_000, 50 * MILLISECOND, 100);
    assertThat(stacksIn(1_000, 50 * MILLISECOND, 100)).isZero();
  }

  @Test
  void stacksAreTakenAgainOnceCallsAreSeldom() {
    stacksIn(1_000, 100, 100);
    stacksIn(100, 100, 5 * MILLISECOND);
    assertThat(stacksIn(1_000, 100, 5 * MILLISECOND)).isEqualTo(1_000);
  }

  @Test
  void aNewCallHasItsStackTakenOnce() {
    stacksIn(1_000, 100, 100);
    assertThat(List.of(pace.admits(2, 8), pace.admits(2, 8), pace.admits(2, 16)))
        .containsExactly(true, false, true);
  }

  private int stacksIn(int calls, long insideNanos, long betweenNanos) {
    int stacks = 0;
    for (int i = 0; i < calls; i++) {
      stacks += pace.admits(1, 8) ? 1 : 0;
      now += insideNanos;
      pace.rest();
      now += betweenNanos;
    }
    return stacks;
  }
}

package dev.weft.tests.api;

import static dev.weft.tests.api.Samples.ints;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.tests.ranks.Scenario;
import java.time.Duration;

/** Ranks that wait in different ways for one that is busy elsewhere. For four ranks. */
record Idling(Communicator world) {
  private static final Duration WAIT = Duration.ofSeconds(3);

  @Scenario
  void aWaitingRankUsesUnderATenthOfACore() throws InterruptedException {
    // Long enough to load the code of diagnosis, which a rank does once.
    waitForRankZero(Duration.ofMillis(1200));
    Duration before = processorTime();
    waitForRankZero(WAIT);
    assertThat(processorTime().minus(before)).isLessThan(WAIT.dividedBy(10));
  }

  private void waitForRankZero(Duration time) throws InterruptedException {
    switch (world.rank()) {
      case 0 -> {
        Thread.sleep(time);
        world.send(1, 1, 0);
        world.send(1, 2, 0);
      }
      case 1 -> world.recvInt(0, 0);
      case 2 -> world.irecv(ints(0), 0, 0).toFuture().join();
      default -> Thread.currentThread().interrupt();
    }
    world.barrier();
    assertThat(Thread.interrupted()).isEqualTo(world.rank() == 3);
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}

package dev.weft.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.tests.ranks.Scenario;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Several threads on one pool, which a simulation does not allow. */
record PoolThreads(Communicator world) {
  @Scenario
  void threadsShareAPool() throws Exception {
    new PoolScenarios(world)
        .manage(
            pool -> {
              List<Integer> items = IntStream.range(0, 50).boxed().toList();
              List<Callable<List<Integer>>> maps =
                  IntStream.range(0, 8)
                      .<Callable<List<Integer>>>mapToObj(
                          k -> () -> pool.map(n -> n + 50 * k, items))
                      .toList();
              try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
                assertThat(threads.invokeAll(maps).stream().flatMap(it -> it.resultNow().stream()))
                    .isEqualTo(IntStream.range(0, 400).boxed().toList());
              }
            });
  }

  @Scenario
  void anotherThreadEndsAWaitByInterruptOrCancel() throws Exception {
    PoolScenarios scenarios = new PoolScenarios(world);
    scenarios.manage(
        pool -> {
          Future<Integer> held = pool.submit(() -> PoolScenarios.hold());
          int worker = scenarios.awaitHeld();
          Thread main = Thread.currentThread();
          onceItSleeps(main, main::interrupt);
          assertThatThrownBy(held::get).isInstanceOf(InterruptedException.class);
          assertThat(Thread.interrupted()).isFalse();
          onceItSleeps(main, () -> held.cancel(false));
          assertThatThrownBy(held::get).isInstanceOf(CancellationException.class);
          scenarios.release(worker);
        });
  }

  private static void onceItSleeps(Thread sleeper, Runnable action) {
    Thread.ofPlatform()
        .start(
            () -> {
              while (sleeper.getState() == Thread.State.RUNNABLE) {
                Thread.onSpinWait();
              }
              action.run();
            });
  }
}

package dev.weft.tests.objects;

import static dev.weft.tests.objects.ObjectScenarios.fails;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.TaskPool;
import dev.weft.mpi.TaskPool.Task;
import dev.weft.tests.objects.ObjectScenarios.Stranger;
import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** For three ranks or more. A task is held up by a message, so nothing rests on timing. */
record PoolScenarios(Communicator world) {
  private static final int HELD = 1;
  private static final int RELEASE = 2;

  /** Where a task finds its rank's world. */
  private static Communicator here;

  private static int runsHere;

  interface Management {
    void run(TaskPool pool) throws Exception;
  }

  static final class Laden extends RuntimeException {
    private static final long serialVersionUID = 1;

    @SuppressWarnings({"serial", "UnusedVariable"})
    private final Object baggage = new Object();
  }

  void manage(Management management) throws Exception {
    here = world;
    if (world.rank() == 0) {
      try (TaskPool pool = TaskPool.open(world)) {
        management.run(pool);
      }
    } else {
      TaskPool.serve(world);
    }
  }

  /** Keeps its worker until rank 0 lets it go. */
  static int hold() {
    here.send(here.rank(), 0, HELD);
    here.recvInt(0, RELEASE);
    return here.rank();
  }

  int awaitHeld() {
    return world.recvInt(Communicator.ANY_SOURCE, HELD);
  }

  void release(int worker) {
    world.send(0, worker, RELEASE);
  }

  private List<Future<Integer>> holdAll(TaskPool pool) {
    List<Future<Integer>> held = new ArrayList<>();
    for (int i = 1; i < world.size(); i++) {
      held.add(pool.submit(() -> hold()));
      awaitHeld();
    }
    return held;
  }

  private void releaseAll() {
    IntStream.range(1, world.size()).forEach(this::release);
  }

  private static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  private static int refuse(int item) throws IOException {
    throw new IOException("not " + item);
  }

  @Scenario
  void mapKeepsTheOrderOfItemsOfAnySize() throws Exception {
    manage(
        pool -> {
          assertThat(pool.workers()).isEqualTo(world.size() - 1);
          List<String> texts = upTo(30).stream().map(n -> "x".repeat(n % 3 * 40_000 + n)).toList();
          assertThat(pool.map(text -> text + "!", texts))
              .isEqualTo(texts.stream().map(text -> text + "!").toList());
          assertThat(pool.map(_ -> null, upTo(2))).containsExactly(null, null);
          assertThat(pool.map(n -> n, List.of())).isEmpty();
        });
  }

  @Scenario
  void aSlowTaskHoldsUpNoOther() throws Exception {
    manage(
        pool -> {
          Future<Integer> slow = pool.submit(() -> hold());
          int busy = awaitHeld();
          assertThat(pool.map(_ -> here.rank(), upTo(20))).hasSize(20).doesNotContain(0, busy);
          assertThat(slow.isDone()).isFalse();
          assertThatThrownBy(() -> slow.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);
          release(busy);
          assertThat(slow.get()).isEqualTo(busy);
          assertThat(slow.resultNow()).isEqualTo(busy);
        });
  }

  @Scenario
  void tasksAreHandedOutWhileTheManagerIsElsewhere() throws Exception {
    manage(
        pool -> {
          for (int i = 0; i < 10; i++) {
            pool.execute(() -> here.send(0, 0, HELD));
          }
          for (int i = 0; i < 10; i++) {
            assertThat(awaitHeld()).isZero();
          }
        });
  }

  @Scenario
  void anExceptionComesBackWithTheWorkersStack() throws Exception {
    manage(
        pool -> {
          Throwable failure = catchThrowable(pool.submit(() -> refuse(3))::get);
          assertThat(failure)
              .isInstanceOf(ExecutionException.class)
              .hasMessageMatching("a task on rank [1-9] threw java.io.IOException: not 3")
              .hasCauseExactlyInstanceOf(IOException.class);
          assertThat(failure.getCause().getStackTrace())
              .extracting(StackTraceElement::getMethodName)
              .startsWith("refuse")
              .contains("serve");
          Task<Integer> laden =
              () -> {
                throw new Laden();
              };
          assertThatThrownBy(pool.submit(laden)::get)
              .hasMessageEndingWith("cannot be copied: " + Laden.class.getName())
              .cause()
              .hasMessageContaining("TaskPool.serve(");
          assertThatThrownBy(pool.submit(() -> new Stranger())::get)
              .hasMessageContaining(Stranger.class.getName() + " is not Serializable");
        });
  }

  @Scenario
  void mapFailsWithItsFirstBadItemAndStopsTakingMore() throws Exception {
    manage(
        pool -> {
          Iterable<Integer> endless = () -> Stream.iterate(0, n -> n + 1).iterator();
          assertThatThrownBy(() -> pool.map(n -> n < 5 ? n : refuse(n), endless))
              .hasRootCauseMessage("not 5");
        });
  }

  @Scenario
  void aTaskThatCannotTravelIsRejected() throws Exception {
    manage(
        pool -> {
          assertThatThrownBy(() -> pool.submit(() -> awaitHeld()))
              .isInstanceOf(RejectedExecutionException.class)
              .hasMessageContainingAll(
                  "submit at PoolScenarios.java:",
                  PoolScenarios.class.getName() + " is not Serializable",
                  "make those static");
          Callable<Integer> plain = () -> 1;
          assertThatThrownBy(() -> pool.submit(plain))
              .hasMessageContaining("the type of a lambda in " + PoolScenarios.class.getName());
          assertThatThrownBy(() -> pool.map(_ -> 1, List.of(new Stranger())))
              .hasMessageContaining(Stranger.class.getName() + " is not Serializable");
          assertThatThrownBy(() -> pool.submit((Task<Integer>) null))
              .isInstanceOf(NullPointerException.class);
        });
  }

  @Scenario
  void aCancelledTaskThatWaitsNeverRuns() throws Exception {
    runsHere = 0;
    manage(
        pool -> {
          List<Future<Integer>> held = holdAll(pool);
          Future<Integer> cancelled = pool.submit(() -> runsHere++);
          Future<Integer> dropped = pool.submit(() -> runsHere += 10);
          assertThat(cancelled.cancel(true)).isTrue();
          assertThat(cancelled.cancel(true)).isFalse();
          assertThat(held.getFirst().cancel(true)).isTrue();
          assertThatThrownBy(held.getFirst()::get).isInstanceOf(CancellationException.class);
          List<Runnable> left = pool.shutdownNow();
          assertThat(dropped.state()).isEqualTo(Future.State.CANCELLED);
          assertThat(pool.isShutdown()).isTrue();
          assertThatThrownBy(() -> pool.submit(() -> 1)).hasMessageContaining("was shut down");
          assertThat(pool.awaitTermination(0, DAYS)).isFalse();
          assertThat(pool.isTerminated()).isFalse();
          releaseAll();
          assertThat(pool.awaitTermination(1, DAYS)).isTrue();
          assertThat(pool.isTerminated()).isTrue();
          assertThat(held.getLast().get()).isPositive();
          left.forEach(Runnable::run);
        });
    assertThat(runsHere).isEqualTo(world.rank() == 0 ? 10 : 0);
  }

  @Scenario
  void invokeAllAndInvokeAnyKeepTheirContracts() throws Exception {
    manage(
        pool -> {
          Task<Integer> bad = () -> refuse(1);
          Task<Integer> good = () -> 2;
          assertThat(pool.invokeAll(List.of(bad, good)))
              .extracting(Future::state)
              .containsExactly(Future.State.FAILED, Future.State.SUCCESS);
          assertThat(pool.submit((TaskPool.Action) () -> {}, "own").get()).isEqualTo("own");
          assertThat(pool.submit(() -> {}).get()).isNull();
          assertThatThrownBy(() -> pool.invokeAny(List.of(bad, bad))).hasRootCauseMessage("not 1");
          assertThat(pool.invokeAny(List.of(bad, bad, good, bad))).isEqualTo(2);
          holdAll(pool);
          assertThat(pool.invokeAll(List.of(good), 1, MILLISECONDS).getFirst()).isCancelled();
          assertThatThrownBy(() -> pool.invokeAny(List.of(good), 1, MILLISECONDS))
              .isInstanceOf(TimeoutException.class);
          releaseAll();
        });
  }

  @Scenario
  void theFailureOfATaskWithoutAFutureIsThrownByClose() throws Exception {
    manage(
        pool -> {
          pool.execute(() -> Integer.parseInt("x"));
          assertThatThrownBy(pool::close)
              .isInstanceOf(CompletionException.class)
              .hasCauseInstanceOf(NumberFormatException.class);
        });
  }

  @Scenario
  void aRankAloneRunsItsOwnTasks() throws Exception {
    try (Communicator alone = world.split(world.rank());
        TaskPool pool = TaskPool.open(alone)) {
      assertThat(pool.workers()).isZero();
      assertThat(pool.map(n -> 2 * n, upTo(9))).endsWith(14, 16);
      assertThatThrownBy(pool.submit(() -> refuse(0))::get).hasRootCauseMessage("not 0");
    }
  }

  @Scenario
  void onlyRankZeroOpensAndOnlyTheOthersServe() {
    fails(
        ErrorClass.RANK,
        world.rank() == 0 ? () -> TaskPool.serve(world) : () -> TaskPool.open(world),
        "rank 0 opens a task pool and the others serve it");
  }
}

package dev.weft.tests.api;

import static dev.weft.tests.api.Samples.A_WHILE;
import static dev.weft.tests.api.Samples.LARGE;
import static dev.weft.tests.api.Samples.assertStatus;
import static dev.weft.tests.api.Samples.counting;
import static dev.weft.tests.api.Samples.ints;
import static dev.weft.tests.api.Samples.peer;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Status;
import dev.weft.tests.ranks.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Waits, tests and futures. Each rank completes its own receives, so it decides their order. */
record Requests(Communicator world) {
  @Scenario
  void aRequestIsUnderWayUntilItsMessageComes() {
    Request receive = receive(1);
    assertThat(receive.test()).isEmpty();
    assertThat(receive.await(Duration.ofSeconds(-1))).isEmpty();
    long before = System.nanoTime();
    assertThat(receive.await(A_WHILE)).isEmpty();
    assertThat(Duration.ofNanos(System.nanoTime() - before)).isGreaterThanOrEqualTo(A_WHILE);
    complete(1);
    assertStatus(
        receive.await(Duration.ofSeconds(Long.MAX_VALUE)).orElseThrow(), world.rank(), 1, 1);
    receive.cancel();
    assertStatus(receive.test().orElseThrow(), world.rank(), 1, 1);
  }

  @Scenario
  void twoThreadsNeverGetTheSameRequest() {
    for (int round = 0; round < 300; round++) {
      List<Request> requests = IntStream.range(0, 100).mapToObj(this::receive).toList();
      IntStream.range(0, 100).forEach(this::complete);
      assertThat(requests).allMatch(Request::isActive);
      AtomicInteger reported = new AtomicInteger();
      Runnable drain =
          () -> {
            while (Request.awaitAny(requests).isPresent()) {
              reported.incrementAndGet();
            }
          };
      CompletableFuture<Void> other = CompletableFuture.runAsync(drain);
      drain.run();
      other.join();
      assertThat(reported).hasValue(100);
      assertThat(requests).noneMatch(Request::isActive);
    }
  }

  @Scenario
  void anyMeetsEachRequestOnce() {
    List<Request> requests = List.of(receive(0), receive(1), receive(2));
    assertThat(Request.testAny(requests)).isEmpty();
    complete(2);
    assertThat(Request.testAny(requests)).hasValue(2);
    complete(0);
    assertThat(Request.awaitAny(requests)).hasValue(0);
    CompletableFuture<Void> later = CompletableFuture.runAsync(() -> complete(1));
    assertThat(Request.awaitAny(requests.toArray(Request[]::new))).hasValue(1);
    assertThat(Request.awaitAny(requests)).isEmpty();
    later.join();
  }

  @Scenario
  void someGivesAllThatAreComplete() {
    List<Request> requests = List.of(receive(0), receive(1), receive(2));
    assertThat(Request.testSome(requests)).isEmpty();
    complete(2);
    complete(0);
    assertThat(Request.awaitSome(requests)).containsExactly(0, 2);
    complete(1);
    assertThat(Request.testSome(requests)).containsExactly(1);
    assertThat(Request.awaitSome(requests)).isEmpty();
  }

  @Scenario
  void testAllTakesAllOrNone() {
    List<Request> requests = List.of(receive(0), receive(1));
    complete(0);
    assertThat(Request.testAll(requests)).isEmpty();
    assertThat(Request.testAny(requests)).hasValue(0);
    complete(1);
    assertThat(Request.testAll(requests).orElseThrow())
        .extracting(Status::tag)
        .containsExactly(0, 1);
    assertThat(Request.awaitAll()).isEmpty();
  }

  @Scenario
  void aFutureCompletesWithoutAnyCallAndMayCommunicate() {
    int[] room = new int[LARGE];
    // First, because a stage that is added to a complete future runs at once, on this thread.
    CompletableFuture<Status> sent = world.isend(ints(counting(LARGE)), peer(world), 0).toFuture();
    CompletableFuture<Integer> answer =
        world
            .irecv(ints(room), peer(world), 0)
            .toFuture()
            .thenApply(status -> world.allReduce(room[LARGE - 1] + status.tag(), Op.SUM));

    assertThat(answer.join()).isEqualTo(2 * LARGE);
    assertThat(sent.join().count()).isEqualTo(LARGE);
  }

  @Scenario
  void aFutureCarriesTheError() {
    CompletableFuture<Status> future = world.irecv(ints(), world.rank(), 0).toFuture();
    world.send(1, world.rank(), 0);
    assertThatThrownBy(future::join)
        .cause()
        .hasMessage(
            "rank %d: await got 1 int from rank %1$d with tag 0, but has room for 0 ints",
            world.rank());
  }

  @Scenario
  void awaitAllWaitsForTheRestBeforeItThrows() {
    Request tooSmall = world.irecv(ints(), world.rank(), 0);
    Request fine = receive(1);
    world.send(1, world.rank(), 0);
    CompletableFuture<Void> later = CompletableFuture.runAsync(() -> complete(1));
    assertRefused(
        ErrorClass.TRUNCATED,
        "awaitAll got 1 int from rank " + world.rank() + " with tag 0, but has room for 0 ints",
        () -> Request.awaitAll(tooSmall, fine));
    assertThat(fine.test()).isPresent();
    later.join();
  }

  private Request receive(int tag) {
    return world.irecv(ints(0), world.rank(), tag);
  }

  /** Returns once the receive with this tag is complete. */
  private void complete(int tag) {
    world.send(ints(tag), world.rank(), tag, SendMode.SYNCHRONOUS);
  }
}

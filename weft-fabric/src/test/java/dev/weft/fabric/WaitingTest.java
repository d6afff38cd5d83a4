package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.BRIEFLY;
import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Outcomes.until;
import static dev.weft.fabric.Samples.LARGE;
import static dev.weft.fabric.Samples.assertSame;
import static dev.weft.fabric.Samples.pattern;
import static dev.weft.fabric.Samples.room;
import static dev.weft.fabric.Samples.word;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every call that waits ends when time is up, at an interrupt, and when the endpoint closes. */
class WaitingTest extends TwoEndpoints {
  /** Each waits for what never comes, and returns whether it came. */
  private List<Function<Duration, Boolean>> waits() {
    Doorbell doorbell = bob.newDoorbell();
    return List.of(
        timeout -> bob.peek(Match.anyTag(), timeout).isPresent(),
        timeout -> bob.claim(Match.untagged(), timeout).isPresent(),
        timeout -> bob.newCompletionQueue().poll(timeout) != null,
        timeout -> {
          while (doorbell.await(timeout)) {}
          return false;
        });
  }

  @ParameterizedTest
  @EnumSource
  void timeRunsOutNoSoonerThanAsked(Caller caller) {
    Request receive = bob.receive(room(8), Match.tag(1));
    caller
        .start(
            () -> {
              for (Function<Duration, Boolean> wait : waits()) {
                assertThat(wait.apply(Duration.ofSeconds(Long.MIN_VALUE))).isFalse();
                long started = System.nanoTime();
                assertThat(wait.apply(BRIEFLY)).isFalse();
                assertThat(System.nanoTime() - started).isGreaterThanOrEqualTo(BRIEFLY.toNanos());
              }
              assertFails(Reason.TIMED_OUT, () -> receive.await(BRIEFLY))
                  .hasMessage("receive of tag 1 from any peer: still waiting after 10 ms");
            })
        .join();
    finish(toBob.send(word(1), 1), receive);
  }

  private List<ThrowingCallable> endlessWaits(Request request) {
    Duration forever = Duration.ofSeconds(Long.MAX_VALUE);
    List<ThrowingCallable> all =
        new ArrayList<>(List.of(request::await, () -> request.await(forever)));
    waits().forEach(wait -> all.add(() -> wait.apply(forever)));
    return all;
  }

  @ParameterizedTest
  @EnumSource
  void anInterruptEndsTheWaitAndNothingElse(Caller caller) {
    Request receive = bob.receive(room(8), Match.tag(1));
    for (ThrowingCallable wait : endlessWaits(receive)) {
      Caller.Call call =
          caller.start(
              () -> {
                assertFails(Reason.INTERRUPTED, wait)
                    .hasMessageEndingWith(": the waiting thread was interrupted");
                assertFails(Reason.INTERRUPTED, wait);
                assertThat(Thread.currentThread().isInterrupted()).isTrue();
              });
      call.asleep().thread().interrupt();
      call.join();
    }
    finish(toBob.send(word(1), 1), receive);
  }

  @ParameterizedTest
  @EnumSource
  void anInterruptedThreadMayMakeEveryCallThatDoesNotWait(Caller caller) {
    MemorySegment buffer = room(LARGE);
    caller
        .start(
            () -> {
              Thread.currentThread().interrupt();
              waits().forEach(wait -> assertThat(wait.apply(Duration.ZERO)).isFalse());
              Request send = toBob.send(pattern(LARGE, 1), 1);
              Request receive = bob.receive(buffer, Match.tag(1));
              until("both end", () -> send.isDone() && receive.isDone());
              finish(send, receive);
              assertThat(alice.close(PATIENCE)).isTrue();
              assertThat(Thread.currentThread().isInterrupted()).isTrue();
            })
        .join();
    assertSame(buffer, pattern(LARGE, 1));
  }

  @ParameterizedTest
  @EnumSource
  void closingWakesEveryKindOfWaiter(Caller caller) {
    List<ThrowingCallable> all = endlessWaits(bob.receive(room(8), Match.tag(1)));
    all.add(toAlice.send(room(LARGE), 1)::await);
    CompletableFuture<Request> future = bob.receive(room(8), Match.tag(2)).toFuture();
    List<Caller.Call> calls = new ArrayList<>();
    for (ThrowingCallable wait : all) {
      calls.add(
          caller
              .start(
                  () -> assertFails(Reason.CLOSED, wait).hasMessageEndingWith(bob + " is closed"))
              .asleep());
    }
    bob.close();
    calls.forEach(Caller.Call::join);
    assertThat(future).failsWithin(PATIENCE).withThrowableThat().withMessageEndingWith("is closed");
  }
}

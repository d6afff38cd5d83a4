package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.BRIEFLY;
import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Outcomes.until;
import static dev.weft.fabric.Samples.LARGE;
import static dev.weft.fabric.Samples.SMALL;
import static dev.weft.fabric.Samples.assertSame;
import static dev.weft.fabric.Samples.longIn;
import static dev.weft.fabric.Samples.pattern;
import static dev.weft.fabric.Samples.room;
import static dev.weft.fabric.Samples.word;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.FabricException.Reason;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each loop that one would write is correct, however it sleeps. A lost wake-up is a failure. */
class EventLoopsTest extends TwoEndpoints {
  private static final int ROUNDS = 40;

  private interface Loop {
    void run(Bed bed) throws IOException;
  }

  private static Caller.Call start(Endpoint endpoint, Bed.Kind kind, Loop loop) {
    return kind.caller()
        .start(
            () -> {
              try (Bed bed = new Bed(endpoint, kind)) {
                loop.run(bed);
              }
            });
  }

  /** Looks with a call that does no work, so that all progress is the doorbell's doing. */
  private static BooleanSupplier hasEnded(Request request) {
    return () -> {
      try {
        return request.length() >= 0;
      } catch (IllegalStateException stillUnderWay) {
        return false;
      }
    };
  }

  private void pingPong(Bed.Kind kind, int size, int rounds, Waiter waiter) {
    Caller.Call echo =
        start(
            bob,
            kind,
            bed -> {
              MemorySegment buffer = room(size);
              for (int round = 0; round < rounds; round++) {
                waiter.await(bed, bob.receive(buffer, Match.tag(round)));
                waiter.await(bed, toAlice.send(buffer, round));
              }
            });
    start(
            alice,
            kind,
            bed -> {
              MemorySegment buffer = room(size);
              for (int round = 0; round < rounds; round++) {
                waiter.await(bed, toBob.send(pattern(size, round), round));
                waiter.await(bed, alice.receive(buffer, Match.tag(round)));
                assertSame(buffer, pattern(size, round));
              }
            })
        .join();
    echo.join();
  }

  private interface Waiter {
    void await(Bed bed, Request request) throws IOException;
  }

  @ParameterizedTest
  @EnumSource
  void lookThenArm(Bed.Kind kind) {
    pingPong(kind, SMALL, ROUNDS, (bed, request) -> bed.loopUntil(request::isDone));
  }

  @ParameterizedTest
  @EnumSource
  void armThenLook(Bed.Kind kind) {
    pingPong(
        kind,
        SMALL,
        ROUNDS,
        (bed, request) -> {
          for (boolean armed = bed.arm(); !request.isDone(); armed = bed.arm()) {
            if (armed) {
              bed.sleepUntilRung();
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aRendezvousInEachDirection(Bed.Kind kind) {
    pingPong(kind, LARGE, 2, (bed, request) -> bed.loopUntil(hasEnded(request)));
  }

  @ParameterizedTest
  @EnumSource
  void oneItemATurnWithTheLookAfterTheSleep(Bed.Kind kind) {
    CompletionQueue queue = bob.newCompletionQueue();
    for (int i = 0; i < ROUNDS; i++) {
      toBob.send(word(i));
      toAlice.flush().reportTo(queue);
    }
    meet();
    List<BooleanSupplier> looks =
        List.of(
            () -> queue.poll() != null,
            () -> bob.claim(Match.untagged(), Duration.ZERO).isPresent());
    for (BooleanSupplier look : looks) {
      start(
              bob,
              kind,
              bed -> {
                for (int i = 0; i < ROUNDS; i++) {
                  if (bed.arm()) {
                    bed.sleepUntilRung();
                  }
                  assertThat(look.getAsBoolean()).isTrue();
                }
              })
          .join();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMessageThatCameInWhileASendWasAwaitedIsNotSleptThrough(Bed.Kind kind) {
    start(
            bob,
            kind,
            bed -> {
              meet();
              Request answer = toAlice.send(room(LARGE), 1);
              while (!bed.arm() || bed.sleep(BRIEFLY)) {}
              // The next question is ahead of the frames that end the send.
              toBob.send(room(LARGE), 2);
              finish(toBob.flush(), alice.receive(room(LARGE), Match.tag(1)), answer);
              assertThat(!bed.arm() || bed.sleep(Duration.ofMillis(1)))
                  .as("there is news")
                  .isTrue();
              assertThat(bob.peek(Match.tag(2), Duration.ZERO)).isPresent();
            })
        .join();
  }

  @Test
  void severalLoopsShareAnEndpoint() {
    List<Caller.Call> calls = new ArrayList<>();
    for (Bed.Kind kind : Bed.Kind.values()) {
      Match own = Match.tag(kind.name().hashCode());
      calls.add(
          start(
              bob,
              kind,
              bed -> {
                MemorySegment buffer = room(8);
                for (int round = 0; round < ROUNDS; round++) {
                  bed.loopUntil(() -> bob.peek(own, Duration.ZERO).isPresent());
                  toAlice
                      .send(buffer, bob.receive(buffer, own).await(PATIENCE).tag())
                      .await(PATIENCE);
                }
              }));
      calls.add(
          Caller.VIRTUAL.start(
              () -> {
                MemorySegment buffer = room(8);
                for (int round = 0; round < ROUNDS; round++) {
                  finish(toBob.send(word(round), own.tag), alice.receive(buffer, own));
                  assertThat(longIn(buffer)).isEqualTo(round);
                }
              }));
    }
    calls.forEach(Caller.Call::join);
  }

  @ParameterizedTest
  @EnumSource
  void anIdleLoopSleeps(Bed.Kind kind) {
    CompletionQueue queue = bob.newCompletionQueue();
    Request pending = bob.receive(room(8), Match.tag(1)).reportTo(queue);
    toBob.send(word(1), 2);
    meet();
    AtomicInteger turns = new AtomicInteger();
    start(
            bob,
            kind,
            bed -> {
              // It looks at everything, and sees a message that it leaves where it is.
              do {
                assertThat(turns.incrementAndGet()).isLessThan(10);
                assertThat(queue.poll()).isNull();
                assertThat(pending.isDone()).isFalse();
                assertThat(bob.peek(Match.tag(2), Duration.ZERO)).isPresent();
                assertThat(bob.claim(Match.tag(3).from(toAlice), Duration.ZERO)).isEmpty();
                assertThat(toAlice.failure()).isEmpty();
              } while (!bed.arm() || bed.sleep(Duration.ofMillis(30)));
            })
        .join();
  }

  @ParameterizedTest
  @EnumSource
  void aRemoteWriteAPeersEndAndOurOwnAllRing(Bed.Kind kind) {
    MemorySegment memory = room(8);
    RemoteRegion remote = toBob.region(bob.register(memory).key());
    meet();
    Semaphore looked = new Semaphore(0);
    List<BooleanSupplier> steps =
        List.of(
            () -> longIn(memory) == 1,
            () -> longIn(memory) == 2,
            () -> toAlice.failure().isPresent());
    Caller.Call loop =
        start(
            bob,
            kind,
            bed -> {
              for (BooleanSupplier step : steps) {
                while (!bed.arm() || bed.sleep(Duration.ofMillis(1))) {}
                looked.release();
                bed.loopUntil(step);
              }
              looked.release();
              assertFails(Reason.CLOSED, () -> bed.loopUntil(() -> false))
                  .hasMessage("the doorbell will never ring: %s is closed", bob);
            });
    for (Runnable cause :
        List.<Runnable>of(
            () -> remote.put(0, word(1)), () -> remote.getAndAdd(0, 1), alice::close, bob::close)) {
      until("the loop has looked", () -> looked.tryAcquire() || loop.outcome().isDone());
      cause.run();
    }
    loop.join();
  }
}

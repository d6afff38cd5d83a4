package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.BRIEFLY;
import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Outcomes.until;
import static dev.weft.fabric.Samples.LARGE;
import static dev.weft.fabric.Samples.SMALL;
import static dev.weft.fabric.Samples.assertSame;
import static dev.weft.fabric.Samples.pattern;
import static dev.weft.fabric.Samples.room;
import static dev.weft.fabric.Samples.word;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Completion queues, futures and restarts. */
class CompletionsTest extends TwoEndpoints {
  @Test
  void entriesComeInTheOrderOfTheirEndsWithFailuresAmongThem() {
    CompletionQueue queue = bob.newCompletionQueue();
    Request good = bob.receive(room(8), Match.tag(1)).attach("good").reportTo(queue);
    Request cut = bob.receive(room(1), Match.tag(2)).reportTo(queue);
    Request cancelled = bob.receive(room(8), Match.tag(3)).reportTo(queue);
    assertThat(queue.poll()).isNull();
    assertThat(good.failure()).isEmpty();
    cancelled.cancel();
    finish(toBob.send(word(2), 2));
    until("the receive ends", cut::isDone);
    finish(toBob.send(word(1), 1));

    assertThat(queue.poll()).isSameAs(cancelled);
    assertThat(queue.poll(Duration.ZERO)).isSameAs(cut);
    assertThat(queue.poll(PATIENCE)).isSameAs(good);
    assertThat(queue.poll(BRIEFLY)).isNull();
    assertThat(cancelled.failure().map(FabricException::reason)).contains(Reason.CANCELLED);
    assertThat(cut.failure().map(FabricException::reason)).contains(Reason.TRUNCATED);
    assertThat(good.failure()).isEmpty();
    assertThat(good.attachment()).isEqualTo("good");
    assertThat(cut.attachment()).isNull();
  }

  @Test
  void aRequestThatHasEndedJoinsAtOnceAndOnlyOnce() {
    CompletionQueue queue = alice.newCompletionQueue();
    Request flush = toBob.flush().await(PATIENCE).reportTo(queue);
    assertThatIllegalStateException()
        .isThrownBy(() -> flush.reportTo(queue))
        .withMessage("flush of the puts to %s reports to a queue already", toBob);
    assertThatIllegalStateException()
        .isThrownBy(flush::restart)
        .withMessageEndingWith("still in its queue");
    assertThat(queue.poll()).isSameAs(flush);
    assertThat(queue.poll()).isNull();
    flush.restart();
    assertThat(queue.poll(PATIENCE)).isSameAs(flush);
  }

  @Test
  void eachEntryGoesToOneOfManyTakers() {
    int takers = 8;
    int each = 100;
    CompletionQueue queue = bob.newCompletionQueue();
    Queue<Long> tags = new ConcurrentLinkedQueue<>();
    Caller.Body take =
        () -> {
          for (int i = 0; i < each; i++) {
            tags.add(queue.poll(PATIENCE).tag());
          }
        };
    List<Caller.Call> calls =
        IntStream.range(0, takers).mapToObj(i -> Caller.inTurn(i).start(take)).toList();
    for (int tag = 0; tag < takers * each; tag++) {
      bob.receive(room(8), Match.tag(tag)).reportTo(queue);
      toBob.send(word(tag), tag);
    }
    calls.forEach(Caller.Call::join);
    assertThat(tags.stream().sorted())
        .isEqualTo(LongStream.range(0, (long) takers * each).boxed().toList());
    assertThat(queue.poll()).isNull();
  }

  @Test
  void whatDependsOnAFutureMayCallAndWait() throws Exception {
    MemorySegment buffer = room(LARGE);
    CompletableFuture<Request> echoed =
        bob.receive(buffer, Match.tag(1))
            .toFuture()
            .thenApply(question -> question.peer().send(buffer, 2).await(PATIENCE));
    MemorySegment answer = room(LARGE);
    toBob.send(pattern(LARGE, 1), 1);
    Request receive = alice.receive(answer, Match.tag(2));
    assertThat(receive.toFuture()).succeedsWithin(PATIENCE).isSameAs(receive);
    assertThat(echoed.get().length()).isEqualTo(LARGE);
    assertThat(receive.toFuture()).isCompletedWithValue(receive);
    assertSame(answer, pattern(LARGE, 1));
  }

  @Test
  void aFutureFailsWithItsRequestButDoesNotCancelIt() {
    Request receive = bob.receive(room(8), Match.tag(1));
    receive.toFuture().cancel(true);
    CompletableFuture<Request> future = receive.toFuture();
    assertThat(receive.isDone()).isFalse();
    receive.cancel();
    assertThat(future)
        .failsWithin(PATIENCE)
        .withThrowableOfType(ExecutionException.class)
        .havingCause()
        .isInstanceOf(FabricException.class)
        .withMessageEndingWith("cancelled");
  }

  @Test
  void aRestartUsesWhatTheMemoryHoldsNowAndTheMatchAsItWasGiven() {
    for (int size : new int[] {SMALL, LARGE}) {
      MemorySegment data = room(size);
      MemorySegment buffer = room(size);
      Request send = toBob.send(data, 1);
      Request receive = bob.receive(buffer, Match.anyTag());
      finish(send, receive);
      data.copyFrom(pattern(size, 1));
      finish(send.restart(), receive.restart());
      assertSame(buffer, data);
      finish(toBob.send(data, 2), receive.restart());
      assertThat(receive.tag()).isEqualTo(2);
    }
  }

  @Test
  void aRestartOverFreedMemoryFails() {
    Request send;
    Request put;
    try (Arena arena = Arena.ofShared()) {
      send = toBob.send(arena.allocate(8), 1);
      put = toBob.region(bob.register(room(8)).key()).put(0, arena.allocate(8));
      finish(send, put, bob.receive(room(8), Match.tag(1)));
    }
    bob.receive(room(8), Match.tag(1));
    assertFails(Reason.MEMORY_FREED, send.restart());
    assertFails(Reason.MEMORY_FREED, put.restart());
  }

  @Test
  void aRequestUnderWayHasNoResults() {
    Request receive = bob.receive(room(8), Match.untagged());
    for (ThrowingCallable call :
        List.<ThrowingCallable>of(receive::tag, receive::length, receive::peer, receive::restart)) {
      assertThatIllegalStateException()
          .isThrownBy(call)
          .withMessage("receive of an untagged message from any peer is still under way");
    }
    assertThatIllegalStateException()
        .isThrownBy(receive::value)
        .withMessageEndingWith("not an atomic");
  }
}

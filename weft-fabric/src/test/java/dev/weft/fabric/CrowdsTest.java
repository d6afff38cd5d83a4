package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.PATIENCE;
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
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Very many threads, messages and receives. */
class CrowdsTest extends TwoEndpoints {
  private static final int THREADS = 12;
  private static final int STEPS = 60;

  @Test
  void tenThousandVirtualThreadsBlockedInReceiveAllFinish() {
    int count = 10_000;
    List<Caller.Call> calls = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long tag = i;
      calls.add(
          Caller.VIRTUAL.start(
              () -> {
                MemorySegment buffer = word(-1);
                bob.receive(buffer, Match.tag(tag)).await();
                assertThat(longIn(buffer)).isEqualTo(tag);
              }));
    }
    until(
        "all are blocked",
        () -> calls.stream().allMatch(call -> call.thread().getState() == Thread.State.WAITING));
    finish(
        LongStream.range(0, count)
            .map(i -> i * 7919 % count)
            .mapToObj(tag -> toBob.send(word(tag), tag))
            .toList());
    calls.forEach(Caller.Call::join);
  }

  /** Each thread has tags and a part of a region to itself, and all share a counter. */
  @Test
  void threadsOfBothKindsCallEverythingAtOnce() {
    long seed = Long.getLong("weft-test.seed", 1);
    List<Endpoint> ends = List.of(alice, bob);
    List<Peer> peers = List.of(toBob, toAlice);
    List<MemorySegment> counters = List.of(room(8), room(8));
    List<byte[]> keys =
        List.of(bob.register(counters.get(0)).key(), alice.register(counters.get(1)).key());
    List<Caller.Call> calls = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int side = i / 2 % 2;
      Worker worker =
          new Worker(
              ends.get(side),
              ends.get(1 - side),
              peers.get(side),
              i,
              new SplittableRandom(seed * THREADS + i));
      RemoteRegion counter = peers.get(side).region(keys.get(side));
      calls.add(
          Caller.inTurn(i)
              .start(
                  () -> {
                    for (int step = 0; step < STEPS; step++) {
                      counter.getAndAdd(0, 1);
                      worker.step();
                    }
                  }));
    }
    calls.forEach(Caller.Call::join);
    meet();
    assertThat(counters).extracting(Samples::longIn).containsOnly((long) THREADS / 2 * STEPS);
    assertThat(ends).allMatch(end -> end.peek(Match.anyTag(), Duration.ZERO).isEmpty());
  }

  private record Worker(
      Endpoint here, Endpoint there, Peer peer, long tag, SplittableRandom random) {
    void step() {
      MemorySegment data =
          pattern(random.nextInt(random.nextInt(8) == 0 ? 100_000 : 200), random.nextLong());
      MemorySegment copy = room(data.byteSize());
      switch (random.nextInt(5)) {
        case 0 -> {
          Request receive = there.receive(copy, Match.tag(tag | 1 << 20, 1 << 20));
          await(here, peer.send(data, tag));
          await(there, receive);
        }
        case 1 -> {
          Request send = peer.send(data, tag);
          assertThat(there.peek(Match.tag(tag), PATIENCE).orElseThrow().length())
              .isEqualTo(data.byteSize());
          await(there, there.claim(Match.tag(tag), Duration.ZERO).orElseThrow().receive(copy));
          await(here, send);
        }
        case 2 -> {
          Request receive = there.receive(copy, Match.tag(tag));
          Request send = peer.send(data, tag);
          receive.cancel();
          await(there, wasCancelled(receive) ? receive.restart() : receive);
          await(here, send);
        }
        case 3 -> {
          Request send = peer.send(data, tag);
          send.cancel();
          if (wasCancelled(send)) {
            send.restart();
          }
          await(there, there.receive(copy, Match.tag(tag)));
          await(here, send);
        }
        default -> {
          try (Region region = there.register(room(data.byteSize()))) {
            RemoteRegion remote = peer.region(region.key());
            remote.put(0, data);
            await(here, remote.get(0, copy));
            await(here, peer.flush());
          }
        }
      }
      assertSame(copy, data);
    }

    private static boolean wasCancelled(Request request) {
      try {
        finish(request);
        return false;
      } catch (FabricException failure) {
        assertThat(failure.reason()).isEqualTo(Reason.CANCELLED);
        return true;
      }
    }

    private void await(Endpoint owner, Request request) {
      switch (random.nextInt(4)) {
        case 0 -> finish(request);
        case 1 -> assertThat(request.toFuture()).succeedsWithin(PATIENCE);
        case 2 -> {
          CompletionQueue queue = owner.newCompletionQueue();
          request.reportTo(queue);
          assertThat(queue.poll(PATIENCE)).isSameAs(request);
        }
        default -> {
          try (Doorbell doorbell = owner.newDoorbell()) {
            while (!request.isDone()) {
              assertThat(doorbell.await(PATIENCE)).isTrue();
            }
          }
        }
      }
      assertThat(request.failure()).isEmpty();
    }
  }

  @Test
  void closingUnderBusyThreadsEndsThemAll() {
    AtomicInteger steps = new AtomicInteger();
    List<Caller.Call> calls = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int tag = i;
      MemorySegment data = room(i % 3 == 0 ? LARGE : SMALL);
      ThrowingCallable traffic =
          () -> {
            while (true) {
              finish(
                  toBob.send(data, tag),
                  toBob.flush(),
                  bob.receive(room(data.byteSize()), Match.tag(tag).from(toAlice)));
              steps.incrementAndGet();
            }
          };
      calls.add(
          Caller.inTurn(i)
              .start(
                  () ->
                      assertThat(catchThrowableOfType(FabricException.class, traffic).reason())
                          .isIn(Reason.CLOSED, Reason.PEER_CLOSED)));
    }
    until("there is traffic", () -> steps.get() > 50);
    calls.add(Caller.VIRTUAL.start(alice::close));
    calls.add(Caller.PLATFORM.start(bob::close));
    calls.forEach(Caller.Call::join);
  }
}

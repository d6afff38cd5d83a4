package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Outcomes.until;
import static dev.weft.fabric.Samples.LARGE;
import static dev.weft.fabric.Samples.assertSame;
import static dev.weft.fabric.Samples.longIn;
import static dev.weft.fabric.Samples.pattern;
import static dev.weft.fabric.Samples.room;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Puts, gets, atomics and flushes that are allowed. Bob makes no call unless a test shows one. */
class RemoteMemoryTest extends TwoEndpoints {
  private RemoteRegion atBob(MemorySegment memory) {
    return toBob.region(bob.register(memory).key());
  }

  @Test
  void putsAndGetsMoveExactlyTheirBytes() {
    for (int size : new int[] {0, 1, 1000, LARGE}) {
      for (MemorySegment memory :
          List.of(room(size + 10), MemorySegment.ofArray(new byte[size + 10]))) {
        RemoteRegion remote = atBob(memory);
        Request put = remote.put(7, pattern(size, 1));
        finish(toBob.flush());
        MemorySegment expected = room(size + 10);
        expected.asSlice(7, size).copyFrom(pattern(size, 1));
        assertSame(memory, expected);

        MemorySegment buffer = room(size);
        Request get = remote.get(7, buffer).await(PATIENCE);
        assertSame(buffer, pattern(size, 1));
        assertThat(List.of(put.length(), get.length(), remote.byteSize() - 10))
            .containsOnly((long) size);
        assertThat(get.peer()).isEqualTo(toBob);
      }
    }
  }

  @Test
  void eachAtomicGivesTheOldValue() {
    for (MemorySegment memory : List.of(room(24), MemorySegment.ofArray(new long[3]))) {
      RemoteRegion remote = atBob(memory);
      List<Request> steps =
          List.of(
              remote.getAndSet(8, 0b1100),
              remote.getAndBitwiseAnd(8, 0b0110),
              remote.getAndBitwiseOr(8, 0b0101),
              remote.getAndBitwiseXor(8, 0b0011),
              remote.getAndAdd(8, -7),
              remote.compareAndExchange(8, 5, 99),
              remote.compareAndExchange(8, -1, Long.MIN_VALUE));
      finish(toBob.flush());
      assertThat(steps).extracting(Request::value).containsExactly(0L, 12L, 4L, 5L, 6L, -1L, -1L);
      assertThat(memory.toArray(JAVA_LONG)).containsExactly(0, Long.MIN_VALUE, 0);
    }
  }

  @Test
  void atomicsAreAtomicWithTheOwnersOwn() {
    MemorySegment counter = room(8);
    RemoteRegion remote = atBob(counter);
    IntStream.range(0, 1000).forEach(_ -> remote.getAndAdd(0, 1));
    CompletableFuture<Request> flushed = toBob.flush().toFuture();
    VarHandle handle = JAVA_LONG.varHandle();
    long own = 0;
    for (; own < 5_000_000 && !flushed.isDone(); own++) {
      handle.getAndAdd(counter, 0L, 1L);
    }
    finish(toBob.flush());
    assertThat(longIn(counter)).isEqualTo(own + 1000);
  }

  @Test
  void aMessageAfterAPutFindsItsDataInPlace() {
    MemorySegment memory = room(LARGE);
    RemoteRegion remote = atBob(memory);
    for (int round = 0; round < 5; round++) {
      Request put = remote.put(0, pattern(LARGE, round));
      Request send = toBob.send(MemorySegment.NULL, round);
      finish(bob.receive(MemorySegment.NULL, Match.tag(round)));
      assertSame(memory, pattern(LARGE, round));
      finish(put, send);
    }
  }

  @Test
  void moreRequestsThanTheWindowPassBothWaysAtOnce() {
    List<RemoteRegion> counters =
        List.of(atBob(room(8)), toAlice.region(alice.register(room(8)).key()));
    meet();
    List<Request> adds =
        IntStream.range(0, 1000).mapToObj(i -> counters.get(i % 2).getAndAdd(0, 1)).toList();
    for (int i = 0; i < adds.size(); i++) {
      assertThat(adds.get(i).await(PATIENCE).value()).isEqualTo(i / 2);
    }
  }

  @Test
  void largeGetsPassBothWaysAtOnce() {
    int size = wiring.moreThanFits() / 4;
    List<MemorySegment> owned = List.of(pattern(size, 1), pattern(size, 2));
    List<RemoteRegion> remote =
        List.of(atBob(owned.get(0)), toAlice.region(alice.register(owned.get(1)).key()));
    List<MemorySegment> copies = List.of(room(size), room(size));
    List<Request> gets = new ArrayList<>();
    int piece = size / 128;
    for (int offset = 0; offset < size; offset += piece) {
      for (int side = 0; side < 2; side++) {
        gets.add(remote.get(side).get(offset, copies.get(side).asSlice(offset, piece)));
      }
    }
    finish(gets);
    assertSame(copies.get(0), owned.get(0));
    assertSame(copies.get(1), owned.get(1));

    finish(remote.get(0).get(0, copies.get(1)), remote.get(1).get(0, copies.get(0)));
    assertSame(copies.get(1), owned.get(0));
    assertSame(copies.get(0), owned.get(1));
  }

  @Test
  void anOwnerThatOnlyWatchesItsMemorySeesAnAtomic() {
    MemorySegment flag = room(8);
    atBob(flag).getAndSet(0, 42);
    until("the flag is set", () -> (long) JAVA_LONG.varHandle().getVolatile(flag, 0L) != 0);
    assertThat(longIn(flag)).isEqualTo(42);
  }

  @Test
  void anEndpointReachesItsOwnRegion() {
    Peer self = bob.peer(bob.address());
    RemoteRegion remote = self.region(bob.register(room(LARGE)).key());
    MemorySegment copy = room(LARGE);
    finish(remote.put(0, pattern(LARGE, 1)), remote.get(0, copy), self.flush());
    assertSame(copy, pattern(LARGE, 1));
  }

  @Test
  void aCompletePutArrivesThoughItsOriginCloses() {
    MemorySegment memory = room(LARGE);
    finish(atBob(memory).put(0, pattern(LARGE, 1)));
    alice.close();
    until("Bob knows", () -> toAlice.failure().isPresent());
    assertSame(memory, pattern(LARGE, 1));
  }

  @Test
  void anAccessThatHasNotLeftCanBeCancelled() {
    MemorySegment counter = room(8);
    RemoteRegion remote = atBob(counter);
    meet();
    try (Freeze _ = new Freeze(bob)) {
      IntStream.range(0, 100).forEach(_ -> remote.getAndAdd(0, 1));
      Request last = remote.getAndAdd(0, 1000);
      last.cancel();
      assertFails(Reason.CANCELLED, last::value)
          .hasMessage("atomic at offset 0 in a region of " + toBob + ": cancelled");
    }
    finish(toBob.flush());
    assertThat(longIn(counter)).isEqualTo(100);
  }
}

package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Samples.LARGE;
import static dev.weft.fabric.Samples.SMALL;
import static dev.weft.fabric.Samples.assertSame;
import static dev.weft.fabric.Samples.longIn;
import static dev.weft.fabric.Samples.pattern;
import static dev.weft.fabric.Samples.room;
import static dev.weft.fabric.Samples.word;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Sends and receives, and which meets which. */
class MessagesTest extends TwoEndpoints {
  @Test
  void everySizeArrivesWhicheverSideIsFirst() {
    for (int size : new int[] {0, 1, 1000, 16 << 10, (16 << 10) + 1, 64 << 10, LARGE}) {
      MemorySegment data = pattern(size, size);
      MemorySegment early = room(size);
      MemorySegment late = room(size + 5);
      Request posted = bob.receive(early, Match.tag(1));
      Request first = toBob.send(data, 1);
      Request second = toBob.send(data, -2);
      assertThat(bob.peek(Match.tag(-2), PATIENCE)).isPresent();
      Request found = bob.receive(late, Match.tag(-2).from(toAlice));
      finish(posted, first, second, found);

      assertSame(early, data);
      assertSame(late.asSlice(0, size), data);
      assertSame(late.asSlice(size), room(5));
      assertThat(List.of(posted, first, second, found))
          .extracting(Request::length)
          .containsOnly((long) size);
      assertThat(List.of(posted, first, second, found))
          .extracting(Request::tag)
          .containsExactly(1L, 1L, -2L, -2L);
      assertThat(List.of(posted.peer(), first.peer())).containsExactly(toAlice, toBob);
      assertThat(found.failure()).isEmpty();
    }
  }

  @Test
  void aBurstOfSmallSendsArrivesInOrderThoughItsSenderNeverCallsAgain() {
    meet();
    for (int i = 0; i < 300; i++) {
      Request _ = toBob.send(pattern(8, i), i);
    }
    for (int i = 0; i < 300; i++) {
      MemorySegment room = room(8);
      Request receive = bob.receive(room, Match.anyTag());
      finish(receive);
      assertThat(receive.tag()).isEqualTo(i);
      assertSame(room, pattern(8, i));
    }
  }

  /** The program is wrong, but works with every MPI that copies small messages at once. */
  @Test
  void aBurstHasBeenCopiedWhenEachSendReturns() {
    assumeTrue(wiring == Wiring.SHM || wiring == Wiring.TCP || wiring == Wiring.NIO);
    meet();
    MemorySegment reused = room(8);
    for (int i = 0; i < 20; i++) {
      Request _ = toBob.send(reused.copyFrom(pattern(8, i)), 0);
    }
    for (int i = 0; i < 20; i++) {
      MemorySegment room = room(8);
      finish(bob.receive(room, Match.tag(0)));
      assertSame(room, pattern(8, i));
    }
  }

  @Test
  void everyKindOfMemoryWorks() {
    try (Arena shared = Arena.ofShared()) {
      for (int size : new int[] {64, 128 << 10}) {
        List<Supplier<MemorySegment>> kinds =
            List.of(
                () -> MemorySegment.ofArray(new byte[size + 3]).asSlice(3),
                () -> MemorySegment.ofArray(new double[size / 8]),
                () -> MemorySegment.ofArray(new int[size / 4 + 1]).asSlice(1, size),
                () -> MemorySegment.ofBuffer(ByteBuffer.allocate(size + 1).position(1)),
                () -> MemorySegment.ofBuffer(ByteBuffer.allocateDirect(size)),
                () -> shared.allocate(size));
        for (int i = 0; i < 2 * kinds.size(); i++) {
          MemorySegment data = kinds.get(i / 2).get().copyFrom(pattern(size, i));
          MemorySegment buffer = kinds.get(i % kinds.size()).get();
          finish(
              toBob.send(i % 2 == 0 ? data : data.asReadOnly()),
              bob.receive(buffer, Match.untagged()));
          assertSame(buffer, data);
        }
      }
    }
  }

  @Test
  void taggedAndUntaggedNeverMatchEachOther() {
    for (int size : new int[] {SMALL, LARGE}) {
      MemorySegment tagged = room(size);
      MemorySegment untagged = room(size);
      Request anyTag = bob.receive(tagged, Match.anyTag());
      Request plain = toBob.send(pattern(size, 1));
      assertThat(bob.peek(Match.untagged(), PATIENCE).orElseThrow().tag()).isZero();
      assertThat(bob.peek(Match.tag(0), Duration.ZERO)).isEmpty();
      assertThat(anyTag.isDone()).isFalse();
      finish(bob.receive(untagged, Match.untagged()), plain);
      assertSame(untagged, pattern(size, 1));

      Request noTag = bob.receive(untagged, Match.untagged());
      anyTag.cancel();
      Request zero = toBob.send(pattern(size, 2), 0);
      assertThat(bob.peek(Match.anyTag(), PATIENCE)).isPresent();
      assertThat(noTag.isDone()).isFalse();
      noTag.cancel();
      finish(anyTag.restart(), zero);
      assertSame(tagged, pattern(size, 2));
    }
  }

  @Test
  void aMaskHidesItsBitsOnBothSides() {
    Request posted = bob.receive(room(8), Match.tag(0x2ff, 0xff));
    List<Request> sends =
        LongStream.of(0x101, 0x302, 0x203, 0x204, Long.MIN_VALUE | 0x105)
            .mapToObj(tag -> toBob.send(word(tag), tag))
            .toList();
    assertThat(posted.await(PATIENCE).tag()).isEqualTo(0x203);
    assertThat(tagOf(Match.tag(0x105, Long.MIN_VALUE))).isEqualTo(Long.MIN_VALUE | 0x105);
    assertThat(tagOf(Match.tag(0x277, 0xff).from(toAlice))).isEqualTo(0x204);
    assertThat(tagOf(Match.anyTag())).isEqualTo(0x101);
    assertThat(tagOf(Match.anyTag())).isEqualTo(0x302);
    finish(sends);
  }

  private long tagOf(Match match) {
    MemorySegment buffer = room(8);
    long tag = bob.receive(buffer, match).await(PATIENCE).tag();
    assertThat(longIn(buffer)).isEqualTo(tag);
    return tag;
  }

  @Test
  void smallMessagesDoNotOvertakeLargeOnes() {
    List<MemorySegment> all =
        IntStream.range(0, 100).mapToObj(i -> pattern(i % 25 == 0 ? LARGE : i, i)).toList();
    List<Request> sends = all.stream().map(toBob::send).toList();
    MemorySegment buffer = room(LARGE);
    for (MemorySegment data : all) {
      long length = bob.receive(buffer, Match.untagged()).await(PATIENCE).length();
      assertSame(buffer.asSlice(0, length), data);
    }
    finish(sends);
  }

  @Test
  void aReceiveFromOnePeerPassesOverAnother() {
    Peer self = bob.peer(bob.address());
    Request own = self.send(word(1), 7);
    assertThat(bob.peek(Match.tag(7), PATIENCE)).isPresent();
    MemorySegment buffer = room(8);
    finish(toBob.send(word(2), 7), bob.receive(buffer, Match.tag(7).from(toAlice)));
    assertThat(longIn(buffer)).isEqualTo(2);
    assertThat(bob.receive(buffer, Match.tag(7)).await(PATIENCE).peer()).isEqualTo(self);
    assertThat(longIn(buffer)).isEqualTo(1);
    finish(own);
  }

  @Test
  void aPeerThatNeverGotOurAddressAnswers() {
    try (Endpoint stranger = wiring.open()) {
      Request question = stranger.peer(bob.address()).send(word(1));
      Peer asker = bob.receive(room(8), Match.untagged()).await(PATIENCE).peer();
      MemorySegment answer = room(LARGE);
      finish(question, asker.send(pattern(LARGE, 2), 3), stranger.receive(answer, Match.tag(3)));
      assertSame(answer, pattern(LARGE, 2));
      assertThat(asker)
          .isEqualTo(bob.peer(stranger.address()))
          .hasSameHashCodeAs(bob.peer(stranger.address()))
          .isNotEqualTo(alice.peer(stranger.address()));
      assertThat(asker.toString()).matches(stranger + " \\((shm|tcp|ofi|ucx).*\\)");
    }
  }

  @Test
  void aShortBufferHoldsTheStartAndOnlyTheReceiveFails() {
    for (int size : new int[] {100, LARGE}) {
      MemorySegment buffer = room(size);
      Request receive = bob.receive(buffer.asSlice(0, size / 2), Match.tag(4));
      finish(toBob.send(pattern(size, 1), 4));
      assertFails(Reason.TRUNCATED, receive)
          .hasMessage(
              String.format(
                  Locale.ROOT,
                  "receive of tag 4 from any peer: %s sent %,d bytes, but the buffer holds %,d",
                  toAlice,
                  size,
                  size / 2));
      assertThat(receive.length()).isEqualTo(size);
      assertThat(receive.failure().orElseThrow().peer()).contains(toAlice);
      assertSame(buffer.asSlice(0, size / 2), pattern(size, 1).asSlice(0, size / 2));
      assertSame(buffer.asSlice(size / 2), room(size - size / 2));
    }
  }

  @Test
  void anArenaClosedUnderAReceiveFailsIt() {
    for (int size : new int[] {SMALL, LARGE}) {
      Request receive;
      try (Arena arena = Arena.ofShared()) {
        receive = bob.receive(arena.allocate(size), Match.tag(1));
      }
      finish(toBob.send(pattern(size, 1), 1));
      assertFails(Reason.MEMORY_FREED, receive)
          .hasMessage("receive of tag 1 from any peer: the arena of its memory was closed");
    }
  }

  @Test
  void anArenaClosedUnderASendFailsBothSides() {
    Request send;
    try (Arena arena = Arena.ofShared()) {
      send = toBob.send(arena.allocate(LARGE), 1);
    }
    assertFails(Reason.MEMORY_FREED, bob.receive(room(LARGE), Match.tag(1)))
        .hasMessageEndingWith("the sender closed the arena of its memory");
    assertFails(Reason.MEMORY_FREED, send)
        .hasMessageEndingWith("the arena of its memory was closed");
  }
}

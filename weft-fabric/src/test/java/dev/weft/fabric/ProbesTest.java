package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.BRIEFLY;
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
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Peek, claim, discard and cancel. */
class ProbesTest extends TwoEndpoints {
  @Test
  void peekLeavesTheMessageAndClaimHidesIt() {
    for (int size : new int[] {SMALL, LARGE}) {
      Request send = toBob.send(pattern(size, 1), 5);
      assertThat(bob.claim(Match.tag(6), BRIEFLY)).isEmpty();
      Envelope seen = bob.peek(Match.anyTag(), PATIENCE).orElseThrow();
      ClaimedMessage claimed = bob.claim(Match.tag(5).from(toAlice), Duration.ZERO).orElseThrow();
      for (Envelope envelope : List.of(seen, claimed.envelope())) {
        assertThat(envelope)
            .returns(toAlice, Envelope::peer)
            .returns(5L, Envelope::tag)
            .returns((long) size, Envelope::length)
            .hasToString(String.format(Locale.ROOT, "%,d bytes with tag 5 from %s", size, toAlice));
      }
      assertThat(bob.peek(Match.anyTag(), Duration.ZERO)).isEmpty();

      MemorySegment buffer = room(size);
      assertThatIllegalArgumentException().isThrownBy(() -> claimed.receive(buffer.asReadOnly()));
      Request receive = claimed.receive(buffer);
      finish(receive, send);
      assertSame(buffer, pattern(size, 1));
      assertThat(receive).returns(5L, Request::tag).returns(toAlice, Request::peer);
      assertThatIllegalStateException().isThrownBy(receive::restart).withMessageContaining("once");
      assertThatIllegalStateException()
          .isThrownBy(claimed::discard)
          .withMessageEndingWith("has been received or discarded already");
    }
  }

  @Test
  void aDiscardCompletesTheSendAndSparesTheNextMessage() {
    for (int size : new int[] {0, SMALL, LARGE}) {
      Request dropped = toBob.send(pattern(size, 1));
      Request kept = toBob.send(pattern(size, 2));
      ClaimedMessage claimed = bob.claim(Match.untagged(), PATIENCE).orElseThrow();
      assertThat(claimed.envelope().toString()).endsWith(" bytes without a tag from " + toAlice);
      claimed.discard();
      MemorySegment buffer = room(size);
      finish(dropped, bob.receive(buffer, Match.untagged()), kept);
      assertSame(buffer, pattern(size, 2));
      assertThat(bob.peek(Match.untagged(), Duration.ZERO)).isEmpty();
    }
  }

  @Test
  void aSleepingPeekAndASleepingClaimSeeOneMessage() {
    Caller.Call peek =
        Caller.VIRTUAL
            .start(() -> assertThat(bob.peek(Match.tag(1), PATIENCE)).isPresent())
            .asleep();
    Request send = toBob.send(word(1), 1);
    peek.join();
    Caller.Call claim =
        Caller.PLATFORM
            .start(() -> bob.claim(Match.tag(2), PATIENCE).orElseThrow().discard())
            .asleep();
    finish(toBob.send(word(2), 2));
    claim.join();
    finish(bob.receive(room(8), Match.tag(1)), send);
  }

  @Test
  void aCancelledReceiveTakesNothing() {
    MemorySegment untouched = room(8);
    Request receive = bob.receive(untouched, Match.tag(0x10, 0xf));
    receive.cancel();
    receive.cancel();
    assertFails(Reason.CANCELLED, receive)
        .hasMessage("receive of tag 0x10 ignoring 0xf from any peer: cancelled");
    assertThatIllegalStateException()
        .isThrownBy(receive::peer)
        .withMessageEndingWith("without a message");
    finish(toBob.send(word(9), 0x10), bob.receive(room(8), Match.tag(0x10)));
    assertThat(longIn(untouched)).isZero();
  }

  @Test
  void aCancelledSendIsTakenBackFromItsReceiver() {
    for (Request send : List.of(toBob.send(room(LARGE), 1), toBob.send(room(LARGE)))) {
      meet();
      send.cancel();
      assertFails(Reason.CANCELLED, send).hasMessageStartingWith("send of 262,147 bytes ");
    }
    assertThat(bob.peek(Match.anyTag(), Duration.ZERO)).isEmpty();
    assertThat(bob.peek(Match.untagged(), Duration.ZERO)).isEmpty();
  }

  @Test
  void cancellingComesTooLateForWhatHasMatched() {
    Request send = toBob.send(pattern(LARGE, 1), 1);
    ClaimedMessage claimed = bob.claim(Match.tag(1), PATIENCE).orElseThrow();
    send.cancel();
    meet();
    MemorySegment buffer = room(LARGE);
    Request receive = claimed.receive(buffer);
    receive.cancel();
    finish(send, receive);
    send.cancel();
    assertThat(send.failure()).isEmpty();
    assertSame(buffer, pattern(LARGE, 1));
  }
}

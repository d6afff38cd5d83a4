package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.BRIEFLY;
import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Outcomes.until;
import static dev.weft.fabric.Samples.LARGE;
import static dev.weft.fabric.Samples.longIn;
import static dev.weft.fabric.Samples.room;
import static dev.weft.fabric.Samples.word;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What remains possible once an endpoint or its peer has gone. */
class EndingsTest extends TwoEndpoints {
  @Test
  void aClosedEndpointRefusesAllNewWork() {
    Region region = bob.register(room(8));
    RemoteRegion remote = toAlice.region(alice.register(room(8)).key());
    toBob.send(room(LARGE), 1);
    ClaimedMessage claimed = bob.claim(Match.tag(1), PATIENCE).orElseThrow();
    CompletionQueue queue = bob.newCompletionQueue();
    Request pending = bob.receive(room(8), Match.tag(2)).reportTo(queue);
    bob.close();
    bob.close();
    region.close();

    assertThat(queue.poll(PATIENCE)).isSameAs(pending);
    assertThat(queue.poll()).isNull();
    assertFails(Reason.CLOSED, () -> queue.poll(PATIENCE));
    for (Request request :
        List.of(
            pending,
            toAlice.send(word(1), 1),
            toAlice.flush(),
            remote.put(0, word(1)),
            claimed.receive(room(LARGE)),
            bob.receive(room(8), Match.anyTag()))) {
      assertFails(Reason.CLOSED, request).hasMessage(request + ": " + bob + " is closed");
    }
    assertFails(Reason.CLOSED, () -> bob.peek(Match.anyTag(), Duration.ZERO));
    assertFails(Reason.CLOSED, () -> bob.register(room(8)));
  }

  @Test
  void aPeerThatClosesFailsWhatWaitsForIt() {
    RemoteRegion remote = toBob.region(bob.register(room(8)).key());
    Request named = alice.receive(room(8), Match.tag(1).from(toBob));
    Request unnamed = alice.receive(room(8), Match.tag(1));
    Request send = toBob.send(room(LARGE), 1);
    meet();
    assertThat(toBob.failure()).isEmpty();
    bob.close();
    until("Alice knows", () -> toBob.failure().isPresent());

    for (Request request :
        List.of(named, send, toBob.send(word(1)), toBob.flush(), remote.getAndAdd(0, 1))) {
      assertFails(Reason.PEER_CLOSED, request)
          .hasMessageContaining(bob.toString())
          .hasMessageEndingWith(": it has closed");
      assertThat(request.failure().orElseThrow().peer()).contains(toBob);
    }
    assertThat(toBob.failure().orElseThrow()).hasMessage(toBob + " has closed");
    assertThat(alice.peek(Match.anyTag().from(toBob), Duration.ZERO)).isEmpty();
    assertFails(Reason.PEER_CLOSED, () -> alice.peek(Match.anyTag().from(toBob), PATIENCE));
    assertThat(unnamed.isDone()).isFalse();
  }

  @Test
  void aCompleteSendOutlivesItsSender() {
    try (Endpoint roomy = wiring.open("unexpected-budget=1M")) {
      Peer peer = alice.peer(roomy.address());
      LongStream.range(0, 100).forEach(i -> finish(peer.send(word(i))));
      alice.close();
      MemorySegment buffer = room(8);
      for (long i = 0; i < 100; i++) {
        finish(roomy.receive(buffer, Match.untagged()));
        assertThat(longIn(buffer)).isEqualTo(i);
      }
    }
  }

  @Test
  void aPeerThatLeftBeforeTheFirstContactIsUnreachable() {
    bob.close();
    assertFails(Reason.UNREACHABLE, toBob.flush())
        .hasMessageContaining(bob.toString())
        .hasMessageMatching(
            ".*: it (had closed or died before the first contact|cannot be reached: tried 127.0.0.1:.*)");
  }

  @ParameterizedTest
  @EnumSource
  void aDeadlineEndsTheCloseThatAStoppedPeerHoldsUp(Caller caller) {
    try (Endpoint hasty = wiring.open()) {
      Peer peer = hasty.peer(bob.address());
      finish(peer.flush());
      try (Freeze _ = new Freeze(bob)) {
        List<Request> stuck = List.of(peer.flush(), peer.send(room(LARGE), 1));
        Caller.Call patient = caller.start(hasty::close);
        until("the close has begun", () -> !hasty.engine.events().isOpen());
        caller.start(() -> assertThat(hasty.close(BRIEFLY)).isFalse()).join();
        patient.join();
        stuck.forEach(request -> assertFails(Reason.CLOSED, request));
      }
    }
  }

  @Test
  void aPeerThatPassesTheHeaderLimitIsNoLongerHeard() {
    try (Endpoint strict = wiring.open("header-limit=2")) {
      Peer flooder = strict.peer(alice.address());
      Request receive = strict.receive(room(8), Match.tag(2).from(flooder));
      Peer peer = alice.peer(strict.address());
      IntStream.range(0, 3).forEach(_ -> peer.send(room(LARGE), 1));
      assertFails(Reason.PEER_MISBEHAVED, receive)
          .hasMessageContainingAll(
              alice.toString(), "sent one message too many: 2 ", "header-limit");
      Request send = bob.peer(strict.address()).send(word(1), 3);
      finish(strict.receive(room(8), Match.tag(3)), send);
    }
  }
}

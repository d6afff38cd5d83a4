package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One peer's trouble, or one throw, leaves nobody waiting. */
class TroubleTest {
  @Test
  void aThrowOnTheProgressThreadFailsEverythingOnBothSides() throws IOException {
    AtomicBoolean once = new AtomicBoolean();
    AtomicBoolean first = new AtomicBoolean(true);
    UnaryOperator<Transport> faulty =
        real ->
            !first.getAndSet(false)
                ? real
                : Interceptor.of(
                    Transport.class,
                    (method, arguments) -> {
                      if (method.getName().equals("poll") && once.getAndSet(false)) {
                        throw new OutOfMemoryError("staged");
                      }
                      return method.invoke(real, arguments);
                    });
    try (Cluster cluster = new Cluster(2, Tuning.SLEEPY.settings(), faulty)) {
      Member victim = cluster.member(0);
      Operation own = victim.receive(PeerId.ANY, 1, new byte[0]);
      Operation peers = cluster.member(1).receive(0, 1, new byte[0]);
      victim.fence(cluster.member(1), 1);
      once.set(true);
      cluster.member(1).send(0, 2, new byte[0], 0);

      assertThat(cluster.takeFault()).startsWith("0 failed in the middle").contains("staged");
      victim.assertFails(own, Failure.Kind.BROKEN);
      victim.assertFails(victim.send(1, 1, new byte[0], 0), Failure.Kind.BROKEN);
      cluster.member(1).assertFails(peers, Failure.Kind.PEER_CLOSED);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TCP", "NIO"})
  void anExpelledClientThatStaysConnectedDoesNotHoldUpAClose(Tuning tuning) throws IOException {
    try (Cluster cluster = new Cluster(1, tuning);
        Transport rogue = cluster.openBareTransport()) {
      Link link =
          rogue.connect(0, AddressCard.decode(cluster.addressOf(0)).transports().get("tcp"));
      TransportListener deaf = Interceptor.of(TransportListener.class, (_, _) -> null);
      Threads.until(
          "the frame is taken",
          () -> {
            rogue.poll(deaf);
            return link.offer(99, 0, 0, new Span(), 0, 0) == Offer.ACCEPTED;
          });
      assertThat(cluster.takeFault()).startsWith("1 broke the protocol");
      assertThat(cluster.member(0).engine().close(Threads.PATIENCE_NANOS)).isTrue();
    }
  }

  @Test
  void aDeadPeersUnfinishedMessagesFailNoReceiveAndLeaveNoGap() throws IOException {
    try (Cluster cluster = new Cluster(1, Tuning.SLEEPY)) {
      Member only = cluster.member(0);
      try (Transport doomed = cluster.openBareTransport()) {
        Link link =
            doomed.connect(0, AddressCard.decode(cluster.addressOf(0)).transports().get("shm"));
        link.offer(
            Frames.ANNOUNCE, 1, 0, Span.of(new long[] {7, 1 << 20, 0}), 0, Frames.EXTRA_BYTES);
        link.offer(Frames.EAGER, 1, 0, Span.of(new long[] {11}), 0, 8);
        link.offer(Frames.EAGER, 2, 0, Span.of(new long[] {22}), 0, 8);
      }
      Threads.until("the peer is lost", () -> only.engine().events().failureOf(1) != null);
      assertThat(only.probe(PeerId.ANY, 1, 0, /* claim= */ false, 0).isCancelled()).isTrue();
      assertThat(only.receiveNumber(PeerId.ANY, 2)).isEqualTo(22);
    }
  }

  @Test
  void idlePeersTakeNothingFromTheBudget() {
    Budget budget = Budget.of(1 << 20);
    for (int id = 0; id < 2000; id++) {
      assertThat(budget.charge(new Peer(id), 1)).isTrue();
    }
    assertThat(budget.reserve(500_000)).isTrue();
    assertThat(budget.grow(new Peer(2000), 1000)).isEqualTo(2000);
  }
}

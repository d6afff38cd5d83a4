package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Recorder;
import dev.weft.fabric.transport.Sent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class PortTest {
  @Test
  void aCrowdOfSilentClientsIsBoundedAndKeepsNoPeerOut() throws IOException {
    FakeWorld world = new FakeWorld();
    try (Recorder server = world.transport(0);
        Recorder peer = world.transport(1)) {
      List<FakeWorld.End> crowd = new ArrayList<>();
      for (int i = 0; i < 1030; i++) {
        crowd.add(world.connect(2, ((TcpTransport) server.transport).places().getFirst()));
        server.poll();
      }
      assertThat(crowd).filteredOn(client -> client.other.closed).isEqualTo(crowd.subList(0, 6));

      Link link = peer.linkTo(server);
      Sent frame = Sent.random(new Random(1), 8);
      Recorder.pollUntil(() -> frame.offerTo(link) == Offer.ACCEPTED, peer, server);
      world.nanos += TimeUnit.SECONDS.toNanos(5);
      server.poll(10);
      assertThat(crowd).allMatch(client -> client.other.closed);
      assertThat(server.frames).containsExactly(frame);
      assertThat(server.losses).isEmpty();
    }
  }
}

package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Surroundings;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A sender that sleeps as soon as it can is woken for its queue, however writes are cut short. */
class ShortWritesTest {
  private final Settings settings =
      Settings.defaults().with(Map.of("spin-micros", "0", "tcp-buffer", "1K"));
  private final byte[][] addresses = new byte[2][];

  @Test
  void everySendOfABurstLeaves() throws IOException {
    try (Engine sender = open(0, new TrickleNetwork(network(), new Random(1), 1000));
        Engine receiver = open(1, network())) {
      for (int round = 0; round < 50; round++) {
        Operation[] sends = new Operation[12];
        Arrays.setAll(sends, _ -> operation());
        for (Operation send : sends) {
          sender.send(send, 1, 0, 0, 0);
        }
        // With no timeout, since a wait that one ends would find the room by itself.
        sender.awaitAll(sends);
        for (Operation send : sends) {
          Operation receive = operation();
          receiver.receive(receive, 0, 0, 0, Engine.WAIT);
          assertThat(receive.length()).isEqualTo(send.length());
        }
      }
    }
  }

  private static Operation operation() {
    Operation operation = new Operation();
    operation.buffer().slice(Span.of(new byte[900]), 0, 900);
    return operation;
  }

  private Network network() throws IOException {
    return new LinuxNetwork(0, HostTimeout.of(settings));
  }

  private Engine open(int id, Network network) throws IOException {
    List<InetAddress> hosts = List.of(InetAddress.getLoopbackAddress());
    Platform platform = Platform.system();
    TcpTransport transport =
        new TcpTransport(id, new byte[] {1}, hosts, network, settings, platform);
    Surroundings surroundings =
        new Surroundings() {
          @Override
          public byte[] addressOf(long peer) {
            return addresses[(int) peer];
          }

          @Override
          public void onFault(long peer, String what) {
            throw new AssertionError(what);
          }
        };
    Engine engine =
        new Engine(id, List.of(transport), settings, /* crowded= */ false, platform, surroundings);
    addresses[id] = engine.address();
    return engine;
  }
}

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
  /**
   * Less than the timer of a young connection, which would wake a sleeper that nothing else does.
   */
  private static final long PATIENCE_NANOS = 4_000_000_000L;

  private final Settings settings = Settings.defaults().with(Map.of("spin-micros", "0"));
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
        assertThat(sender.await(sends[sends.length - 1], PATIENCE_NANOS)).isTrue();
        for (Operation send : sends) {
          Operation receive = operation();
          receiver.receive(receive, 0, 0, 0, 0);
          assertThat(receiver.await(receive, PATIENCE_NANOS)).isTrue();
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

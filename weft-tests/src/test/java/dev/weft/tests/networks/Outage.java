package dev.weft.tests.networks;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Region;
import dev.weft.fabric.Request;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Cuts a slow link in the midst of a put and a message, and mends it when one side has given up. It
 * must run in a network namespace of its own.
 */
final class Outage {
  private static final String HOST = "10.78.0.1";
  private static final int BYTES = 8 << 20;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Outage() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // Loopback's own addresses have no host timeout.
    shell(
        "ip link add v0 type veth peer name v1; ip address add "
            + HOST
            + "/24 dev v0;"
            + " ip link set v0 up; ip link set v1 up; ip link set lo mtu 1500;"
            + " until ip -br link show v0 | grep -q ' UP '; do sleep 0.05; done");
    MemorySegment target = filled(0);
    MemorySegment message = filled(1);
    MemorySegment room = filled(0);
    try (Endpoint hasty = open(arguments[0], 2);
        Endpoint patient = open(arguments[0], 30)) {
      Peer toPatient = hasty.peer(patient.address());
      Peer toHasty = patient.peer(hasty.address());
      Request greeting = toPatient.send(MemorySegment.ofArray(new int[1]), 1);
      patient.receive(MemorySegment.ofArray(new int[1]), Match.tag(1)).await(PATIENCE);
      greeting.await(PATIENCE);
      toHasty.flush().await(PATIENCE);
      shell("tc qdisc add dev lo root tbf rate 16mbit burst 32k latency 50ms");
      Request receive = patient.receive(room, Match.tag(2));
      Request put;
      try (Region region = hasty.register(target)) {
        Request send = toPatient.send(message, 2);
        put = toHasty.region(region.key()).put(0, filled(1));
        while (target.get(JAVA_BYTE, 50_000) == 0 || room.get(JAVA_BYTE, 50_000) == 0) {
          Thread.sleep(5);
        }
        shell("ip link set lo down");
        assertFails(send);
      }
      target.fill((byte) 0);
      message.fill((byte) 2);
      shell("tc qdisc del dev lo root; ip link set lo up");
      List.of(put, receive).forEach(Outage::assertFails);
    }
    assertThat(target.mismatch(filled(0))).as("written after Region.close()").isEqualTo(-1);
    assertThat(room.toArray(JAVA_BYTE)).as("read after the send ended").doesNotContain(2);
    System.out.println("nothing came late");
  }

  private static void assertFails(Request request) {
    assertThatThrownBy(() -> request.await(PATIENCE)).isInstanceOf(RuntimeException.class);
    assertThat(request.isDone()).as("it ended, and did not time out").isTrue();
  }

  private static Endpoint open(String transport, int seconds) {
    return Endpoint.open(
        Map.of(
            "transport",
            transport,
            "tcp-include",
            HOST,
            "host-timeout-seconds",
            String.valueOf(seconds)));
  }

  private static MemorySegment filled(int value) {
    return Arena.ofAuto().allocate(BYTES).fill((byte) value);
  }

  private static void shell(String script) throws IOException, InterruptedException {
    Process shell =
        new ProcessBuilder("sh", "-ec", "PATH=$PATH:/usr/sbin:/sbin; " + script)
            .inheritIO()
            .start();
    assertThat(shell.waitFor()).as(script).isZero();
  }
}

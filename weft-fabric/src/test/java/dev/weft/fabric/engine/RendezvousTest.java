package dev.weft.fabric.engine;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.setup.Capabilities;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RendezvousTest {
  private static final int GUARD_BYTES = 64;

  @ParameterizedTest(name = "{0} to {1}, {2} into {3} bytes, sender waits: {4}, broken: {5}")
  @CsvSource({
    "HEAP,   HEAP,   300001,  300001,  true,  '',         FRAMES",
    "HEAP,   NATIVE, 300001,  100003,  true,  '',         FRAMES",
    "NATIVE, HEAP,   300001,  400000,  false, '',         FRAMES",
    "NATIVE, NATIVE, 300001,  8191,    true,  '',         FRAMES",
    "NATIVE, NATIVE, 300001,  0,       true,  '',         ''",
    "NATIVE, NATIVE, 300001,  300001,  false, '',         READ",
    "NATIVE, NATIVE, 300001,  8192,    true,  '',         READ",
    "NATIVE, NATIVE, 300001,  400000,  true,  '',         READ WRITE",
    "NATIVE, NATIVE, 300001,  100003,  true,  '',         READ WRITE",
    "NATIVE, NATIVE, 9000001, 9000001, true,  '',         READ WRITE",
    "NATIVE, NATIVE, 300001,  300001,  false, READ,       READ FRAMES",
    "NATIVE, NATIVE, 300001,  300001,  true,  READ,       READ WRITE FRAMES",
    "NATIVE, NATIVE, 300001,  100003,  true,  WRITE,      READ WRITE FRAMES",
    "NATIVE, NATIVE, 300001,  100003,  true,  READ WRITE, READ WRITE FRAMES",
  })
  void everyPathDeliversWhatFitsAndNoMore(
      Memory from, Memory to, int length, int room, boolean waits, String broken, String expected)
      throws IOException {
    assumeTrue(
        expected.equals("FRAMES")
            || Capabilities.describe(Settings.defaults().with(Setting.TCP_INCLUDE, "lo"))
                .contains("shm: available, with single copy"));
    for (Tuning tuning : List.of(Tuning.DEFAULT, Tuning.SMALLEST)) {
      Tap tap = new Tap(ways(broken));
      try (Cluster cluster = new Cluster(2, tuning.settings(), tap::wrap)) {
        MemorySegment payload = from.random(length, length);
        MemorySegment buffer = to.zeros(room + GUARD_BYTES);
        Operation receive = cluster.member(1).receive(0, 5, buffer.asSlice(0, room));
        Operation send = cluster.member(0).send(1, 5, payload, waits ? Engine.WAIT : 0);

        assertThat(cluster.member(1).succeed(receive).length()).isEqualTo(length);
        cluster.member(0).succeed(send);
        int delivered = Math.min(length, room);
        Memory.assertArrived(payload, buffer.asSlice(0, delivered));
        assertThat(buffer.asSlice(delivered).toArray(JAVA_BYTE)).containsOnly(0);
        assertThat(tap.tried).isEqualTo(ways(expected));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anArenaThatClosesUnderAnOperationFailsIt(boolean atSender) throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.DEFAULT)) {
      Member sender = cluster.member(0);
      Member receiver = cluster.member(1);
      MemorySegment heap = Memory.HEAP.zeros(100_000);
      Operation pending;
      try (Arena arena = Arena.ofShared()) {
        MemorySegment doomed = arena.allocate(heap.byteSize());
        pending = atSender ? sender.send(1, 0, doomed, 0) : receiver.receive(0, 0, doomed);
      }
      if (atSender) {
        receiver.assertFails(receiver.receive(0, 0, heap), Failure.Kind.PEER_BUFFER_FREED);
        sender.assertFails(pending, Failure.Kind.BUFFER_FREED);
      } else {
        sender.succeed(sender.send(1, 0, heap, 0));
        receiver.assertFails(pending, Failure.Kind.BUFFER_FREED);
      }
    }
  }

  private static Set<Tap.Way> ways(String names) {
    return Set.copyOf(
        Arrays.stream(Tap.Way.values()).filter(way -> names.contains(way.name())).toList());
  }
}

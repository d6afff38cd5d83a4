package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.finish;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Matching is right with 100,000 waiting, in the order that is worst for a list. */
class LongQueuesTest {
  private static final int COUNT = 100_000;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theNewestIsFoundFirst(boolean receivesWait) {
    try (Endpoint alice = Wiring.SHM.open();
        Endpoint bob = Wiring.SHM.open()) {
      Peer peer = alice.peer(bob.address());
      long[] sent = LongStream.range(0, COUNT).map(i -> ~i).toArray();
      long[] got = new long[COUNT];
      Function<Integer, Request> send =
          i -> peer.send(MemorySegment.ofArray(sent).asSlice(8L * i, 8), i);
      Function<Integer, Request> receive =
          i -> bob.receive(MemorySegment.ofArray(got).asSlice(8L * i, 8), Match.tag(i));

      List<Request> waiting =
          IntStream.range(0, COUNT).boxed().map(receivesWait ? receive : send).toList();
      finish(peer.flush());
      finish(
          IntStream.range(0, COUNT)
              .mapToObj(i -> COUNT - 1 - i)
              .map(receivesWait ? send : receive)
              .toList());
      finish(waiting);
      assertThat(Arrays.mismatch(got, sent)).isEqualTo(-1);
    }
  }
}

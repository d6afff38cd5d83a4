package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.transport.PeerId;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MatchingTest {
  static Stream<Arguments> runs() {
    return Arrays.stream(Tuning.values())
        .flatMap(tuning -> IntStream.range(0, 6).mapToObj(seed -> Arguments.of(tuning, seed)));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void randomCallsAgreeWithTheModel(Tuning tuning, int seed) throws IOException {
    try (Cluster cluster = new Cluster(MatchingModel.MEMBERS, tuning)) {
      MatchingModel model = new MatchingModel(cluster, seed);
      for (int step = 0; step < 400; step++) {
        model.step();
      }
      assertThat(model.finish()).isGreaterThan(50);
    }
  }

  @Test
  void anOperationWhoseClaimWasNeverTakenCanBeUsedAgain() throws IOException {
    try (Cluster cluster = new Cluster(1, Tuning.DEFAULT)) {
      Member only = cluster.member(0);
      only.sendNumber(0, 1, 11);
      Operation reused = only.probe(0, 1, 0, /* claim= */ true, Engine.WAIT);
      reused.buffer().wrap(new long[] {22});
      only.engine().send(reused, 0, 2, 0, Engine.SYNCHRONOUS);
      assertThat(only.receiveNumber(0, 2)).isEqualTo(22);
      only.succeed(reused);
    }
  }

  /** A self send stays in its transport until the next poll, so the receive meets it there. */
  @Test
  void aBlockingReceiveTakesTheNextFrameOnlyIfItMatches() throws IOException {
    try (Cluster cluster = new Cluster(1, Tuning.DEFAULT)) {
      Member only = cluster.member(0);
      for (int round = 0; round < 200; round++) {
        only.sendNumber(0, 1, 11);
        only.sendNumber(0, 2, 22);
        assertThat(only.receiveNumber(0, 2)).isEqualTo(22);
        assertThat(only.receiveNumber(PeerId.ANY, 1)).isEqualTo(11);

        only.sendNumber(0, 0x35, -1);
        byte[] room = new byte[8];
        Operation cut = Member.over(room);
        cut.buffer().narrow(0, round % 2 == 0 ? 3 : 8);
        only.engine().receive(cut, PeerId.ANY, 0x30, 0x0F, Engine.WAIT);
        assertThat(new long[] {cut.peer(), cut.tag(), cut.length()}).containsExactly(0, 0x35, 8);
        assertThat(new byte[] {room[2], room[3]}).containsExactly(-1, round % 2 == 0 ? 0 : -1);
      }
    }
  }

  @Test
  void aBlockingReceivePassesOverAnotherSourcesFrame() throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.DEFAULT)) {
      for (int round = 0; round < 200; round++) {
        cluster.member(0).sendNumber(0, 1, 11);
        cluster.member(1).sendNumber(0, 1, 22);
        assertThat(cluster.member(0).receiveNumber(1, 1)).isEqualTo(22);
        assertThat(cluster.member(0).receiveNumber(0, 1)).isEqualTo(11);
      }
    }
  }
}

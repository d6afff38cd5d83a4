package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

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
}

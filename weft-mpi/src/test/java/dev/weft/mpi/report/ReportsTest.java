package dev.weft.mpi.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Reports stay short however many ranks there are. */
class ReportsTest {
  private static final int RANKS = 1000;

  private static String report(IntUnaryOperator source) {
    Scene scene =
        Sketch.scene(
            IntStream.range(0, RANKS)
                .mapToObj(rank -> new Sketch(rank, RANKS, source.applyAsInt(rank)))
                .toArray(Sketch[]::new));
    return Reports.deadlock(scene, Knot.prove(scene, scene));
  }

  @Test
  void aRingIsOneLine() {
    assertThat(report(rank -> (rank + RANKS - 1) % RANKS).lines())
        .hasSize(5)
        .contains("  ranks 0-999  Ring.java:9   recv from the previous rank, tag 0, on world");
  }

  @Test
  void soAreWildcards() {
    assertThat(report(_ -> Envelope.ANY).lines())
        .hasSize(5)
        .contains("  ranks 0-999  Ring.java:9   recv from any rank, tag 0, on world");
  }

  @Test
  void aTangleFitsOnAScreen() {
    String report = report(rank -> (rank * rank + 7) % RANKS);
    assertThat(report.lines()).hasSizeLessThan(30);
    assertThat(report)
        .startsWith("deadlock: ranks 0-999 ")
        .contains("more lines like these", "Likely cause: ");
  }

  @Test
  void aStallNamesTheHostOfASilentRank() {
    Statement waiting = Sketch.scene(new Sketch(0, 2, 1)).statements().iterator().next();
    Scene scene = new Scene(List.of(waiting), Map.of(waiting.peer() + 1, Scene.SILENT));
    Set<Long> stalled = Set.of(waiting.peer());
    assertThat(Reports.stall(scene, stalled, _ -> "bee", /* canInspect= */ true).lines())
        .contains("  Rank 1 is on bee.");
    assertThat(Reports.stall(scene, stalled, _ -> "", /* canInspect= */ false))
        .doesNotContain(" is on ", "weft inspect");
  }
}

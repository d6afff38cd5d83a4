package dev.weft.tests.life;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.tests.Command;
import dev.weft.tests.ranks.TwoAtATime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples, against answers worked out serially. */
@TwoAtATime
class ExamplesTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void ring(int ranks) {
    assertThat(run(ranks, "Ring"))
        .isEqualTo("the token came back as " + IntStream.range(0, ranks).sum());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void pi(int ranks) {
    // So few strips that a missing one, or the true pi, would show.
    int strips = 101;
    double area =
        IntStream.range(0, strips)
                .mapToDouble(strip -> (strip + 0.5) / strips)
                .map(x -> 4 / (1 + x * x))
                .sum()
            / strips;
    assertThat(run(ranks, "Pi", strips))
        .isEqualTo(String.format(Locale.ROOT, "pi is about %.10f, say %d ranks", area, ranks));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8})
  void heat(int ranks) {
    int cells = 29;
    int steps = 400;
    double[] rod = new double[cells + 2];
    rod[0] = 100;
    for (int step = 0; step < steps; step++) {
      double[] old = rod.clone();
      Arrays.setAll(
          rod, i -> i == 0 || i > cells ? old[i] : (old[i - 1] + 2 * old[i] + old[i + 1]) / 4);
    }
    String mean = run(ranks, "Heat", cells, steps).replace("the mean temperature is ", "");
    assertThat(Double.parseDouble(mean))
        .isCloseTo(Arrays.stream(rod, 1, cells + 1).sum() / cells, within(1e-8));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 6})
  void jacobi(int ranks) {
    int side = 17;
    double tolerance = 0.05;
    double[][] plate = new double[side + 2][side + 2];
    Arrays.fill(plate[0], 100);
    int sweeps = 0;
    for (double change = Double.MAX_VALUE; change > tolerance; sweeps++) {
      double[][] old = Arrays.stream(plate).map(double[]::clone).toArray(double[][]::new);
      change = 0;
      for (int y = 1; y <= side; y++) {
        for (int x = 1; x <= side; x++) {
          plate[y][x] = (old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1]) / 4;
          change = Math.max(change, Math.abs(plate[y][x] - old[y][x]));
        }
      }
    }
    String mean =
        run(ranks, "Jacobi", side, tolerance)
            .replace("after " + sweeps + " sweeps the mean temperature is ", "");
    assertThat(Double.parseDouble(mean))
        .isCloseTo(
            Arrays.stream(plate).skip(1).flatMapToDouble(Arrays::stream).sum() / side / side,
            within(1e-8));
  }

  private static String run(int ranks, String example, Object... arguments) {
    return Command.weft("run", "-n", ranks, "examples/" + example + ".java", List.of(arguments))
        .run()
        .expect(0)
        .stdout()
        .strip();
  }
}

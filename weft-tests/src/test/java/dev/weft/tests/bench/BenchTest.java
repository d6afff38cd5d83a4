package dev.weft.tests.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.tests.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** That the benchmarks run and report. Nothing here depends on how fast they are. */
class BenchTest {
  private static final String FIGURE = " +[0-9.]+ [num]s \\|";

  @Test
  void aloneACaseGetsItsTime() {
    assertThat(Command.weft("bench", "--seconds", 0, "barrier").run().expect(0).lines().getLast())
        .matches("\\| barrier \\|" + FIGURE);
  }

  @Test
  void everyCaseGetsARatioToCAndABar(@TempDir Path directory) {
    String probe = "ompi_info >/dev/null && unshare --map-root-user --net ip link set lo up";
    assumeTrue(
        System.getenv("CI") != null || Command.of("sh", "-c", probe).run().status() == 0,
        "Open MPI or network namespaces are missing");
    Path chart = directory.resolve("speed.svg");

    List<String> lines =
        Command.weft("bench", "--compare", "--rounds", 1, "--seconds", 0, "--chart", chart)
            .timeout(Duration.ofSeconds(110))
            .run()
            .expect(0)
            .lines();

    assertThat(lines.getFirst()).contains("Weft", "C, ob1", "C, UCX", "Floor", "Aim");
    assertThat(lines.subList(2, lines.size()))
        .hasSize(30)
        .allMatch(row -> row.matches("\\|[^|]+\\|(" + FIGURE + "){3}[^|]+\\| +[0-9.]+ \\|.*"));
    assertThat(chart).content().contains(">TCP stream, 8 B<");
  }

  @Test
  void whatCannotWorkIsRefusedBeforeTheRun(@TempDir Path directory) {
    assertThat(Command.weft("bench", "--chart", "speed.svg").run().expect(2).stderr())
        .contains("it needs --compare or --against");
    assertThat(Command.weft("bench", "--compare", "--chart", directory).run().expect(2).stderr())
        .contains("--chart cannot write");
  }

  @Test
  void anotherBuildGetsAColumnAndARatio() {
    Path weft = Command.HOME.resolve("bin/weft");
    List<String> lines =
        Command.weft("bench", "--against", weft, "--rounds", 2, "--seconds", 0, "barrier")
            .run()
            .expect(0)
            .lines();
    assertThat(lines.getFirst()).contains("Weft", "The other", "Ratio");
    assertThat(lines.getLast()).matches("\\| barrier +\\|(" + FIGURE + "){2} +[0-9.]+ \\|.*");
    assertThat(Command.weft("bench", "--against", Command.HOME).run().expect(2).stderr())
        .contains("--against needs a bin/weft that can be run");
  }

  @Test
  void anUnknownBenchmarkIsAUsageError() {
    assertThat(Command.weft("bench", "speed").run().expect(2).stderr())
        .contains("'speed' is not a benchmark", "latency, tail");
  }
}

package dev.weft.tests.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.tests.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** That the benchmarks run and report. Nothing here depends on how fast they are. */
class BenchTest {
  private static final String FIGURE = " +[0-9.]+ (us|GB/s|M/s) \\|";

  @Test
  void everyBenchmarkGetsARow() {
    List<String> lines =
        Command.weft("bench", "--seconds", 0)
            .timeout(Duration.ofSeconds(110))
            .run()
            .expect(0)
            .lines();

    List<String> rows = lines.subList(2, lines.size());
    assertThat(rows).allMatch(row -> row.matches("\\| [^|]+ \\|" + FIGURE));
    assertThat(rows.stream().map(row -> row.split("[ ,]", -1)[1]).distinct())
        .containsExactly("latency", "bandwidth", "rate", "allreduce", "barrier", "tcp");
  }

  @Test
  void theComparisonGivesARatioToC() {
    String probe = "ompi_info >/dev/null && unshare --map-root-user --net ip link set lo up";
    assumeTrue(
        System.getenv("CI") != null || Command.of("sh", "-c", probe).run().status() == 0,
        "Open MPI or network namespaces are missing");

    List<String> lines =
        Command.weft("bench", "--compare", "--rounds", 1, "--seconds", 0, "latency", "tcp")
            .run()
            .expect(0)
            .lines();

    assertThat(lines.getFirst()).contains("Weft", "C, ob1", "C, UCX");
    assertThat(lines.getLast()).matches("\\| tcp rate[^|]+\\|(" + FIGURE + "){3} +[0-9.]+ \\|.*");
  }

  @Test
  void anotherBuildGetsAColumnAndARatio() {
    Path weft = Command.HOME.resolve("bin/weft");
    List<String> lines =
        Command.weft("bench", "--against", weft, "--rounds", 2, "--seconds", 0, "barrier")
            .run()
            .expect(0)
            .lines();
    assertThat(lines.getFirst()).contains("Weft", "The other", "Time over the other");
    assertThat(lines.getLast()).matches("\\| barrier +\\|(" + FIGURE + "){2} +[0-9.]+ \\|.*");
    assertThat(Command.weft("bench", "--against", Command.HOME).run().expect(2).stderr())
        .contains("--against needs a bin/weft that can be run");
  }

  @Test
  void anUnknownBenchmarkIsAUsageError() {
    assertThat(Command.weft("bench", "speed").run().expect(2).stderr())
        .contains("'speed' is not a benchmark", "latency, bandwidth");
  }
}

package dev.weft.tests.hang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a deadlock is reported, and what follows. */
class DeadlockTest {
  record Timed(Communicator world, int rank) {
    void run() {
      world.barrier();
      // The others have long since said that they wait when the last one closes the circle.
      Programs.pause(rank == 2 ? 1000 : 0);
      IO.println(System.currentTimeMillis());
      world.recv(Data.of(new int[1]), (rank + 1) % 4, 0);
    }

    void afterRankZeroHasLeft() {
      Programs.pause(rank == 1 ? 0 : rank == 0 ? 700 : 1400);
      if (rank > 0) {
        world.recv(Data.of(new int[1]), 3 - rank, 0);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void theJobEndsWithinTwoSeconds(String transport) {
    Result result = Programs.command(Timed.class, 4, 0, "--transport " + transport, "run").run();
    long ended = System.currentTimeMillis();
    long formed = result.expect(35).lines().stream().mapToLong(Long::parseLong).max().orElseThrow();
    assertThat(ended - formed).isLessThan(2000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void anotherRankTakesOverFromOneThatHasLeft(String transport) {
    assertThat(
            Programs.command(Timed.class, 3, 0, "--transport " + transport, "afterRankZeroHasLeft")
                .run()
                .expect(35)
                .stderr())
        .startsWith("weft: deadlock: ranks 1-2 can never continue");
  }

  @Test
  void onRequestTheJobIsLeftForADebugger() {
    try (Running job =
        Programs.command(
                WrongMessages.class,
                2,
                0,
                "--on-deadlock report --stall-seconds 2",
                "bothReceiveFirst")
            .start()) {
      job.awaitStderr(text -> text.contains("Likely cause"));
      Programs.pause(2500);
      job.signal("TERM");
      assertThat(job.await().expect(143).stderr()).containsOnlyOnce("Likely cause");
    }
  }

  @Test
  void plainJavaNeedsNoLauncher() {
    String classPath =
        Command.weft("classpath").run().expect(0).stdout().strip()
            + File.pathSeparator
            + Job.CLASS_PATH;
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Result result =
        Command.of(
                java,
                "-cp",
                classPath,
                Programs.class.getName(),
                WrongMessages.class.getName(),
                0,
                "receivesFromItself")
            .run();
    assertThat(result.expect(35).stderr()).contains("weft: deadlock: rank 0 can never continue");
  }

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/troubleshooting.md"})
  void theManualShowsTheRealReport(String page) throws IOException {
    Result result = Command.weft("run", "-n", 2, "examples/WrongTag.java").run().expect(35);
    assertThat(Files.readString(Command.HOME.resolve(page))).contains(result.stderr());
  }
}

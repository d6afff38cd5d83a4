package dev.weft.tests.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher treats spawned ranks like the first ones. */
@TwoAtATime
class SupervisionTest {
  private static Command job(String flags, Object... arguments) {
    return Job.ofNewApi(1)
        .with((flags + " " + Job.QUICK_START).strip())
        .command(Roles.class, arguments);
  }

  @Test
  void aChildThatOutlivesItsParentIsHeardAndHasNoInput() {
    Result result = job("--tag-output", "spawnAndGo", "talk").stdin("x").run().expect(0);
    assertThat(result.lines()).containsExactly("[2,0]<stdout>:child read -1");
    assertThat(result.stderr()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          exitWith7 |   7 | exited with status 7
          abort     |  42 | aborted the job: enough
          die       | 137 | was killed by SIGKILL (status 137)
          misuse    |   1 | threw dev.weft.mpi.MpiException: rank 0 of job 2: send at Roles.java:
          """)
  void aChildsFailureEndsEverything(String role, int status, String cause) {
    assertThat(job("", "spawnAndWait", role).run().expect(status).stderr())
        .contains("weft: rank 0 of job 2 " + cause);
  }

  @Test
  void aSignalLeavesNoChild() {
    try (Running running = job("", "spawnAndWait", "stay").start()) {
      String pid = running.awaitStdout(text -> text.endsWith("\n"));
      running.signal("TERM");
      running.await().expect(143);
      assertHasEnded(pid);
    }
  }

  @Test
  void theTimeoutEndsASpawnThatWaitsForAProgramWithoutMpi() {
    Result result = job("--timeout 4", "spawnNoMpi").run().expect(110);
    assertThat(result.stderr())
        .startsWith("weft: the job ran past its --timeout of 4 s\n")
        .contains("rank 0 of job 2 has not opened a session", "in spawn");
    result.lines().forEach(SupervisionTest::assertHasEnded);
  }

  @Test
  void plainJavaSaysWhatItLacks() {
    String library = Command.weft("classpath").run().expect(0).stdout().strip();
    Result result =
        Command.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-cp",
                library + ":" + Job.CLASS_PATH,
                Roles.class.getName(),
                "refusedWithoutALauncher")
            .run()
            .expect(0);
    String why = ": this process has no launcher; start it with weft run -n 1, or with mpirun";
    assertThat(result.lines())
        .containsExactly(
            "port Optional.empty",
            "SPAWN rank 0: spawn cannot start its ranks" + why,
            "PORT rank 0: openPort cannot meet other jobs" + why,
            "PORT rank 0: connect cannot meet other jobs" + why);
  }

  private static void assertHasEnded(String pid) {
    assertThat(ProcessHandle.of(Long.parseLong(pid.strip()))).isEmpty();
  }
}

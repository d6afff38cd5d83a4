package dev.weft.tests.launcher;

import static dev.weft.tests.Command.weft;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a job ends, it says why and leaves nothing behind. */
@TwoAtATime
class EndingTest {
  /** Ignores SIGTERM, and prints the ids of a child, an orphan, a new session, and itself. */
  private static final String STUBBORN_FAMILY =
      """
      trap '' TERM
      sleep 300 & echo $!
      (timeout 300 sleep 300 & echo $!)
      setsid sleep 300 & echo $!
      echo $$
      wait
      """;

  @TempDir Path temporary;

  private Command job(int ranks, String script) {
    return weft("run", "-n", ranks, "sh", "-c", script).env("TMPDIR", temporary);
  }

  /** An orphan may stay a zombie where process 1 reaps nothing. */
  private static boolean lives(String pid) {
    try {
      return !Files.readString(Path.of("/proc", pid, "stat")).contains(") Z ");
    } catch (IOException gone) {
      return false;
    }
  }

  private static void await(BooleanSupplier condition) {
    long deadlineNanos = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadlineNanos - System.nanoTime()).as("time left").isPositive();
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }

  private static List<String> awaitLines(Running running, int count) {
    return running.awaitStdout(out -> out.lines().count() == count).lines().toList();
  }

  @Test
  void aFailingRankGivesItsStatusAfterItsLastOutput() {
    String script = "[ $WEFT_JOB_RANK = 2 ] || exec sleep 300; printf 'last words' >&2; exit 7";
    assertThat(job(3, script).run().expect(7).stderr())
        .isEqualTo("last words\nweft: rank 2 exited with status 7\n");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aKilledRankIsNamedWithItsSignal() {
    String script = "[ $WEFT_JOB_RANK = 1 ] || exec sleep 300; kill -9 $$";
    assertThat(job(2, script).run().expect(137).stderr())
        .isEqualTo("weft: rank 1 was killed by SIGKILL (status 137)\n");
  }

  @Test
  void aRankThatCannotStartEndsThoseThatDid() {
    Command command = Command.of("sh", "-c", "ulimit -n 128; exec bin/weft run -n 200 sleep 300");
    assertThat(command.env("TMPDIR", temporary).run().expect(1).stderr())
        .startsWith("weft: cannot start rank ")
        .hasLineCount(1);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aTimeoutGives110() {
    assertThat(weft("run", "--timeout", "0.2", "sleep", 300).run().expect(110).stderr())
        .isEqualTo("weft: the job ran past its --timeout of 0.2 s\n");
  }

  @ParameterizedTest
  @CsvSource({"INT, 130", "TERM, 143", "HUP, 129"})
  void aSignalEndsEveryProcess(String signal, int status) {
    // A build that runs in the background, or under nohup, hands down ignored signals.
    Command command =
        Command.of(
            "env", "--default-signal", "bin/weft", "run", "-n", 2, "sh", "-c", STUBBORN_FAMILY);
    try (Running running = command.env("TMPDIR", temporary).start()) {
      List<String> pids = awaitLines(running, 8);
      running.signal(signal);
      assertThat(running.await().expect(status).stderr()).contains("weft: interrupted");
      assertThat(pids).noneMatch(EndingTest::lives);
      assertThat(temporary).isEmptyDirectory();
    }
  }

  @Test
  void ctrlCReachesTheRanksTooAndBlamesNoneOfThem() {
    // A terminal signals its whole foreground process group.
    Command command =
        Command.of(
            "env",
            "--default-signal",
            "setsid",
            "bin/weft",
            "run",
            "-n",
            2,
            "sh",
            "-c",
            "echo $$; exec sleep 300");
    try (Running running = command.start()) {
      List<String> pids = awaitLines(running, 2);
      Command.of("sh", "-c", "kill -s INT -- -$0", running.pid()).run().expect(0);
      assertThat(running.await().expect(130).stderr())
          .startsWith("weft: interrupted")
          .hasLineCount(1);
      assertThat(pids).noneMatch(EndingTest::lives);
    }
  }

  @Test
  void ctrlCEndsAShellLoop() {
    String loop = "for i in 1 2; do bin/weft run -n 1 sh -c 'echo up; exec sleep 300'; done";
    try (Running running =
        Command.of("env", "--default-signal", "setsid", "bash", "-c", loop).start()) {
      awaitLines(running, 1);
      Command.of("sh", "-c", "kill -s INT -- -$0", running.pid()).run().expect(0);
      assertThat(running.await().expect(130).lines()).containsExactly("up");
    }
  }

  @Test
  void ranksShareASessionAndSoASchedulingGroup() {
    List<String> sessions = job(3, "cut -d' ' -f6 /proc/$$/stat").run().expect(0).lines();
    assertThat(sessions).hasSize(3).containsOnly(sessions.getFirst());
  }

  @Test
  void ranksAreAskedBeforeTheyAreKilled() {
    try (Running running =
        job(1, "trap 'echo bye; exit' TERM; echo up; sleep 300 & wait").start()) {
      awaitLines(running, 1);
      running.signal("TERM");
      assertThat(running.await().expect(143).lines()).containsExactly("up", "bye");
    }
  }

  @Test
  void killingTheLauncherLeavesNothing() {
    try (Running running = job(2, STUBBORN_FAMILY).start()) {
      List<String> pids = awaitLines(running, 8);
      assertThat(pids).allMatch(EndingTest::lives);
      assertThat(temporary).isNotEmptyDirectory();
      running.signal("KILL");
      await(() -> temporary.toFile().list().length == 0);
      assertThat(pids).noneMatch(EndingTest::lives);
    }
  }

  @Test
  void killingTheLauncherWhileItStartsRanksLeavesNothing() {
    String mark = "300." + System.nanoTime();
    job(64, "[ $WEFT_JOB_RANK = 3 ] && kill -9 $WEFT_JOB_LAUNCHER_PID; exec sleep " + mark)
        .run()
        .expect(137);
    await(() -> temporary.toFile().list().length == 0);
    await(
        () ->
            ProcessHandle.allProcesses()
                .noneMatch(process -> process.info().commandLine().orElse("").contains(mark)));
  }

  @Test
  void aBackgroundChildEndsWithTheJob() {
    Result result = job(2, "sleep 300 & echo $!").run().expect(0);
    assertThat(result.lines()).hasSize(2).noneMatch(EndingTest::lives);
  }

  @Test
  void aDaemonThatHoldsThePipesDoesNotHoldUpTheEnd() {
    String script =
        "mkfifo up; (env -i sh -c 'echo $$ >up; exec sleep 300' &); read pid <up; echo $pid";
    Result result = job(1, script).in(temporary).run().expect(0);
    ProcessHandle daemon = ProcessHandle.of(Long.parseLong(result.stdout().strip())).orElseThrow();
    assertThat(daemon.destroyForcibly()).isTrue();
  }

  @Test
  void theJobsDirectoryIsPrivateAndFitsASocketWhateverTmpdirIs() throws IOException {
    Path deep = Files.createDirectory(temporary.resolve("x".repeat(120)));
    String script = "test -S $WEFT_JOB_SOCKET && stat -c %a ${WEFT_JOB_SOCKET%/*}";
    assertThat(job(1, script).env("TMPDIR", deep).run().expect(0).lines()).containsExactly("700");
  }
}

package dev.weft.tests.launcher;

import static dev.weft.tests.Command.weft;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Standard input, output and error. */
@TwoAtATime
class StreamsTest {
  @TempDir Path directory;

  /** A shell script in which {@code $0} is the weft command. */
  private Command shell(String script) {
    return Command.of("sh", "-c", script, Command.HOME.resolve("bin/weft")).in(directory);
  }

  @Test
  void linesWrittenInPiecesComeOutWhole() {
    String script =
        "r=$WEFT_JOB_RANK; for i in $(seq 2000); do printf $r$r; printf $r$r; echo; done";
    assertThat(weft("run", "-n", 4, "sh", "-c", script).run().expect(0).lines())
        .hasSize(8000)
        .containsOnly("0000", "1111", "2222", "3333");
  }

  @Test
  void linesLongerThanTheBufferComeOutWhole() {
    String script = "head -c 300000 /dev/zero | tr '\\0' $WEFT_JOB_RANK; echo";
    assertThat(weft("run", "-n", 2, "sh", "-c", script).run().expect(0).lines())
        .containsExactlyInAnyOrder("0".repeat(300_000), "1".repeat(300_000));
  }

  @Test
  void bytesPassThroughRankZeroUnchanged() throws IOException {
    byte[] bytes = new byte[3_000_001];
    new Random(1).nextBytes(bytes);
    shell("\"$0\" run -n 3 cat >copy").stdin(bytes).run().expect(0);
    assertThat(Files.readAllBytes(directory.resolve("copy"))).isEqualTo(bytes);
  }

  @Test
  void onlyRankZeroGetsInput() {
    Result result = weft("run", "-n", 2, "--tag-output", "wc", "-c").stdin("abc").run().expect(0);
    assertThat(result.lines()).containsExactlyInAnyOrder("[1,0]<stdout>:3", "[1,1]<stdout>:0");
  }

  @Test
  void closedInputIsEmpty() {
    assertThat(shell("\"$0\" run -n 1 wc -c <&-").run().expect(0).lines()).containsExactly("0");
  }

  @Test
  void aPromptIsShownBeforeItsAnswerIsTyped() {
    try (Running running =
        weft("run", "-n", 1, "sh", "-c", "printf 'n? '; read n; echo $n").start()) {
      running.awaitStdout("n? "::equals);
      running.finishInput("12\n".getBytes(UTF_8));
      assertThat(running.await().expect(0).stdout()).isEqualTo("n? 12\n");
    }
  }

  @Test
  void theTwoStreamsStayApart() {
    Result result = weft("run", "-n", 1, "--tag-output", "sh", "-c", "echo a; echo b >&2").run();
    assertThat(result.expect(0).stdout()).isEqualTo("[1,0]<stdout>:a\n");
    assertThat(result.stderr()).isEqualTo("[1,0]<stderr>:b\n");
  }

  @Test
  void aReaderThatLeavesEndsTheJobQuietly() {
    Result result = shell("{ \"$0\" run -n 2 yes; echo $? >&2; } | head -1").run().expect(0);
    assertThat(result.stdout()).isEqualTo("y\n");
    assertThat(result.stderr()).isEqualTo("141\n");
  }

  @Test
  void outputThatCannotBeWrittenFailsTheJob() {
    assertThat(shell("\"$0\" run -n 1 echo a >/dev/full").run().expect(1).stderr())
        .startsWith("weft: cannot write the job's output: ");
  }

  @Test
  void aStalledReaderDoesNotStopTheTimeout() {
    Result result = shell("mkfifo f; \"$0\" run -n 2 --timeout 0.5 yes 1<>f").run();
    assertThat(result.expect(110).stderr()).contains("--timeout of 0.5 s");
  }

  @Test
  void aStalledReaderHearsOfAFailureAndLosesNothing() {
    String job = "\"$0\" run -n 1 sh -c 'head -c 100000 /dev/zero; exit 3'";
    try (Running running = shell("exec 3<&0; " + job + " | { read go <&3; wc -c; }").start()) {
      running.awaitStderr("weft: rank 0 exited with status 3\n"::equals);
      running.finishInput("go\n".getBytes(UTF_8));
      assertThat(running.await().lines()).containsExactly("100000");
    }
  }
}

package dev.weft.tests.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code weft check} itself. */
@TwoAtATime
class CheckCommandTest {
  private static Command check(String flags, Class<?> main, Object... arguments) {
    return Command.weft(
        "check",
        List.of(flags.split(" ")),
        Job.QUICK_START,
        "-cp",
        Job.CLASS_PATH,
        main.getName(),
        List.of(arguments));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--seed 3:x1.0 | --seed is '3:x1.0', but must be as a failure has printed it",
        "--budget soon | --budget",
        "-n 2 --kill 2 | --kill"
      })
  void aBadFlagIsRefused(String flags, String words) {
    assertThat(check(flags, Odd.class).run().expect(2).stderr()).startsWith("weft: " + words);
  }

  @Test
  void thePrintedCommandReplaysDifferingOutputThroughAShell() {
    Result found =
        check("-n 3 --budget 50 --compare-output", Racy.PrintsAsReceived.class, "it's $odd")
            .run()
            .expect(1);
    assertThat(found.stdout()).isEmpty();
    String command = found.stderr().lines().toList().getLast().replace("weft: to replay it: ", "");

    Result again =
        Command.of("sh", "-c", command)
            .env("PATH", Command.HOME.resolve("bin") + ":" + System.getenv("PATH"))
            .run()
            .expect(1);

    assertThat(again.lines()).containsExactly("from 2", "from 1");
    assertThat(again.stderr()).startsWith("weft: the output of rank 0 depends on the schedule");
    assertThat(found.stderr()).contains(again.stderr());
  }

  @Test
  void aRankIsKilledOnRequest() {
    assertThat(
            check("-n 2 --budget 50 --kill 1", Racy.ForgetsLostWork.class).run().expect(4).stderr())
        .containsPattern("rank 1  Racy.java:\\d+ +send is where the rank is killed");
  }

  @Test
  void aCleanRunCountsItsSchedulesAndClaimsNoProof() {
    assertThat(
            check("--budget 50 --schedules 3", Sound.ReadsInput.class)
                .stdin("42\n")
                .run()
                .expect(0)
                .stderr())
        .contains("weft: no failure in 3 schedules", "That is no proof");
  }

  @Test
  void aLongSearchShowsProgressAndASignalIsNoSuccess() {
    try (Running running = check("--budget 600", Sound.Polls.class).start()) {
      running.awaitStderr(text -> text.matches("(?s).*weft: [0-9,]+ schedules in \\d+ s\n.*"));
      running.signal("TERM");
      assertThat(running.await().expect(143).stderr()).doesNotContain("no failure", "cannot check");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit-reflection", "halt-reflection"})
  void anExitThatGetsPastTheSimulatorIsNoSuccess(String how) {
    assertThat(check("-n 2 --budget 50", Odd.class, how).run().expect(2).stderr())
        .startsWith("weft: cannot check this program: it has ended the JVM");
  }
}

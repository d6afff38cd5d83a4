package dev.weft.tests.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a job ends, and whom it blames. Each program's other ranks wait for the one at fault. */
@TwoAtATime
class EndingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      throwInsideTheSession | 1 | rank 1 threw java.lang.IllegalStateException: boom at SessionPrograms.java:\\d+
      throwBesideALiveThread | 1 | rank 1 threw java.lang.IllegalStateException: boom at SessionPrograms.java:\\d+
      throwWithALargeBufferedSend | 1 | rank 1 threw java.lang.IllegalStateException: boom at SessionPrograms.java:\\d+
      abort | 9 | rank 1 aborted the job: out of yarn
      """)
  void aFailingSession(String program, int status, String verdict) {
    Result result =
        Job.ofNewApi(3).with(Job.QUICK_START).command(SessionPrograms.class, program).run();
    assertVerdict(result, status, verdict);
    assertThat(result.stderr()).as("the stacks of innocent ranks").doesNotContain("MpiException");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      abort | 42 | rank 1 called abort\\(42\\)
      exitWithoutFinalize | 1 | rank 1 \\w+ without closing its session \\(Session.close or MPI.Finalize\\)
      callsTheHandler | 4 | rank 1 failed: callErrhandler at DialectPrograms.java:\\d+ was given error code 4
      badRank | 6 | rank 1 failed: send at DialectPrograms.java:\\d+ was given destination 7, but world has ranks 0 to 1
      """)
  void aFailingDialect(String program, int status, String verdict) {
    assertVerdict(
        Job.ofDialect(2).with(Job.QUICK_START).command(DialectPrograms.class, program).run(),
        status,
        verdict);
  }

  @Test
  void aKilledRankIsNamed() {
    try (Running job =
        Job.ofNewApi(3)
            .with(Job.QUICK_START)
            .command(SessionPrograms.class, "tellPidAndWait")
            .start()) {
      long pid = Long.parseLong(job.awaitStdout(text -> text.endsWith("\n")).strip());
      ProcessHandle.of(pid).orElseThrow().destroyForcibly();
      assertVerdict(job.await(), 137, "rank 1 was killed by SIGKILL \\(status 137\\)");
    }
  }

  @Test
  void aFloodNamesItsSender() {
    assertVerdict(
        Job.ofNewApi(2)
            .with(Job.QUICK_START)
            .with("--header-limit 1000")
            .command(SessionPrograms.class, "flood")
            .run(),
        1,
        "rank 0 gave up, because rank 1 sent one message too many: 1,000 that are not buffered are waiting here for their receives, which is the limit \\(--header-limit\\)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--single-copy on", Job.STARVED})
  void aBufferedSendSurvivesItsSession(String flags) {
    assertWarnsOnlyOfRequests(
        Job.ofNewApi(2)
            .with(Job.QUICK_START)
            .with(flags)
            .command(SessionPrograms.class, "bufferedSendThenClose"));
  }

  @Test
  void closingEndsEveryRequestAndRefusesLaterCalls() {
    assertWarnsOnlyOfRequests(
        Job.ofNewApi(2)
            .with(Job.QUICK_START)
            .command(SessionPrograms.class, "closeWithRequestsUnderWay"));
  }

  @Test
  void callsBeforeInitAndAfterFinalizeThrow() {
    assertWarnsOnlyOfRequests(
        Job.ofDialect(2).with(Job.QUICK_START).command(DialectPrograms.class, "outsideTheJob"));
  }

  private static void assertWarnsOnlyOfRequests(Command job) {
    assertThat(job.run().expect(0).stderr().lines())
        .isNotEmpty()
        .allMatch(
            line -> line.matches("weft: warning: .* a request that no wait or test completed"));
  }

  private static void assertVerdict(Result result, int status, String verdict) {
    assertThat(result.expect(status).stderr().lines().filter(line -> line.startsWith("weft: ")))
        .as(result.stderr())
        .singleElement()
        .asString()
        .matches("weft: " + verdict);
  }
}

package dev.weft.tests.launcher;

import static dev.weft.tests.launcher.ScriptedRank.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Result;
import dev.weft.tests.ranks.TwoAtATime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher's side of the control channel. */
@TwoAtATime
class ControlTest {
  @Test
  void ranksExchangeValuesAcrossFences() {
    Result result =
        job(
                "join;PUT k a+b;FENCE;GET 1 1 k;FENCE;FINALIZE;GET 1 1 late",
                "join;PUT k c;FENCE;GET 1 0 k;GET 1 0 other;PUT late d;FENCE;FINALIZE")
            .run()
            .expect(0);
    assertThat(result.lines())
        .containsExactlyInAnyOrder(
            "0 VALUE c", "0 VALUE d", "1 VALUE a b", "1 REFUSED rank 0 has not put other");
    assertThat(result.stderr()).isEmpty();
  }

  @Test
  void eachDistinctNoteIsPrintedOnce() {
    String script = "join;NOTE mind+the+gap;FINALIZE";
    assertThat(job(script, script).run().expect(0).stderr()).isEqualTo("weft: mind the gap\n");
  }

  @ParameterizedTest
  @CsvSource({"42, 42", "0, 1", "256, 1", "-1, 255", "300, 44"})
  void anAbortGivesItsStatusAndCause(int code, int status) {
    Result result = job("join;FENCE;hang", "join;FENCE;ABORT " + code + " gave+up;hang").run();
    assertThat(result.expect(status).stderr()).isEqualTo("weft: rank 1 gave up\n");
  }

  @Test
  void exitingWithAnOpenSessionFailsTheJob() {
    assertThat(job("join;FENCE;hang", "join;FENCE;exit 0").run().expect(1).stderr())
        .matches(
            "weft: rank 1 (exited|left) without closing its session \\(Session.close or MPI.Finalize\\)\n");
  }

  @Test
  void exitingWhileOthersWaitInInitFailsTheJob() {
    assertThat(job("join;FENCE", "exit 0").run().expect(1).stderr())
        .isEqualTo(
            "weft: rank 1 exited without opening a session (Session.open or MPI.Init),"
                + " while other ranks wait for it\n");
  }

  @Test
  void aRankThatClosedAndRunsOnDoesNotHoldUpAFailure() {
    Result result = job("join;FINALIZE;FENCE;hang", "join;FENCE;FINALIZE;exit 9").run();
    assertThat(result.expect(9).stderr()).isEqualTo("weft: rank 1 exited with status 9\n");
  }

  @Test
  void nothingIsAnsweredWithoutTheSecret() {
    assertThat(job("HELLO 1 guess 0", "GET 1 0 k").run().expect(0).lines())
        .containsExactlyInAnyOrder(
            "0 REFUSED that is not this job's secret", "1 REFUSED HELLO must come first, and once");
  }

  @Test
  void aBadRequestEndsTheJob() {
    assertThat(job("join;GET 1 7 k;hang").run().expect(1).stderr())
        .contains("rank 0 sent the launcher a bad request: there is no rank 7 in a job of 1");
  }
}

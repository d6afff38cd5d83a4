package dev.weft.tests.hang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Session;
import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.Light;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What cannot be proven gets one report, and the job goes on. */
@Light
class StallTest {
  private static final String LAST_LINE =
      "The job goes on. 'weft inspect' shows more, and --stall-seconds sets when this is said.";

  @TestFactory
  Stream<DynamicTest> eachGetsItsReport() {
    Map<String, Callable<?>> checks = new LinkedHashMap<>();
    Programs.with(Says.class, Stalling.class)
        .forEach(program -> checks.put(program.getName(), () -> check(program)));
    return Batch.of(3, checks);
  }

  private static String check(Method program) throws IOException {
    try (Running job = Programs.command(program, "--stall-seconds 3").start()) {
      String report = job.awaitStderr(text -> text.contains(LAST_LINE));
      assertThat(Programs.squeezed(report).replaceFirst("for \\d+ s", "for N s"))
          .isEqualTo(Programs.expected(program) + "\n" + LAST_LINE);
      return report;
    }
  }

  @Test
  void aLineIsReportedOnceAndTheJobSucceeds() {
    Result result =
        Programs.command(Stalling.class, 3, 0, "--stall-seconds 1", "slowStepInALoop").run();
    assertThat(result.expect(0).stderr()).containsOnlyOnce("weft: stall: ");
  }

  @Test
  void aHangIsReportedAtALineThatHasBeenSlow() {
    try (Running job =
        Programs.command(Stalling.class, 2, 0, "--stall-seconds 1", "aHangWhereAStepWasSlow")
            .start()) {
      assertThat(job.awaitStderr(text -> text.contains("barrier #2")))
          .contains("barrier #1")
          .containsPattern("rank 1 has waited for [4-9] s");
    }
  }

  @Test
  void aListenerIsNoDeadlockAndHidesNoHang() {
    try (Running job =
        Programs.command(Stalling.class, 2, 0, "--stall-seconds 2", "aHangBesideAListener")
            .start()) {
      assertThat(job.awaitStderr(text -> text.contains(LAST_LINE)))
          .contains("Other messages still come and go at ranks 0-1.")
          .doesNotContain("deadlock");
      job.finishInput(new byte[1]);
      assertThat(job.awaitStderr(text -> text.contains("Likely cause")))
          .contains("polling: probe from rank 1, tag 5, on world", "This may be a deadlock.");
    }
  }

  @Test
  void aSlowCloseSaysWhatItWaitsFor() {
    String flags = "--stall-seconds 1 --unexpected-budget 64K";
    String report =
        "weft: stall: rank 1 has been closing its session for N s, because its send to rank 0, tag 4, on world (1,000,000 bytes) has not been received\n";
    Command command = Programs.command(Stalling.class, 2, 0, flags, "closeBeforeTheReceive");
    try (Running job = command.start()) {
      job.awaitStderr(text -> text.contains("has been closing"));
      job.finishInput(new byte[0]);
      Result result = job.await().expect(0);
      assertThat(result.stderr().replaceFirst("for \\d+ s", "for N s")).isEqualTo(report);
    }
  }

  /** Rank 1 never opens its session. */
  public static final class Latecomer {
    public static void main(String[] args) {
      if (System.getenv("WEFT_JOB_RANK").equals("1")) {
        Programs.computeForEver();
      }
      Session.open().close();
    }
  }

  @Test
  void aRankThatNeverOpensItsSessionIsNamed() {
    try (Running job = Job.ofNewApi(2).with("--stall-seconds 1").command(Latecomer.class).start()) {
      assertThat(Programs.squeezed(job.awaitStderr(text -> text.contains(LAST_LINE))))
          .isEqualTo(
              "weft: stall: rank 0 has waited for 1 s in Session.open or MPI.Init, which rank 1 has not called\n"
                  + LAST_LINE);
    }
  }
}

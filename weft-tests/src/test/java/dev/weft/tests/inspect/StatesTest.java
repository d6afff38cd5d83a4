package dev.weft.tests.inspect;

import static dev.weft.tests.inspect.Inspected.at;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.weft.tests.Command;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ranks that cannot be asked, or not in the usual way, and the report of a timeout. */
@TwoAtATime
class StatesTest {
  @TempDir Path tmp;

  @Test
  void likeRanksShareTheirLinesAndAStoppedOneIsSaidNotToAnswer() {
    try (Inspected job = Inspected.start(tmp, 5, "--transport tcp", "barrier")) {
      JsonObject json = job.await("running", "waiting", "waiting", "waiting", "waiting");
      assertThat(job.show())
          .containsPattern(
              "ranks 1-4 +Subjects.java:\\d+ +barrier #2 on world, still missing rank 0")
          .containsPattern("ranks 1-4 +allReduce with SUM on world")
          .contains(
              "send to the next rank, tag 5, on world", "ranks 1-4, thread 'main': in barrier");
      String pid = at(json, "ranks.0.answer.pid").getAsString();
      signal("STOP", pid);
      assertThat(job.show())
          .contains("; rank 0 does not answer\n")
          .containsPattern("rank 0 +no answer: stopped, or in a long pause");
      signal("CONT", pid);
      job.running().signal("STOP");
      job.await("running", "waiting", "waiting", "waiting", "waiting");
      job.running().signal("CONT");
      assertThat(job.finish().expect(0).stderr()).isEmpty();
    }
    assertThat(tmp).isEmptyDirectory();
  }

  private static void signal(String name, String pid) {
    Command.of("sh", "-c", "kill -s \"$0\" \"$1\"", name, pid).run().expect(0);
  }

  @Test
  void ranksThatOpenTheirSessionsWaitForOneThatHasNotBegunTo() {
    try (Inspected job = Inspected.start(tmp, 2, "", "late")) {
      job.await("starting", "opening");
      assertThat(job.show("--dot"))
          .contains("\"rank 0 has not opened a session\"", "job1_rank1 -> job1_rank0;");
      job.finish().expect(0);
    }
  }

  @Test
  void aRankAnswersWhileItCloses() {
    try (Inspected job = Inspected.start(tmp, 2, "--unexpected-budget 64K", "closing")) {
      assertThat(at(job.await("running", "closing"), "ranks.1.answer.pending.0.text").getAsString())
          .startsWith("send to rank 0, tag 0, on world");
    }
  }

  @Test
  void spawnedRanksAreShownWithTheirJob() {
    try (Inspected job = Inspected.start(tmp, 1, "", "spawn")) {
      JsonObject json = job.await("running", "waiting");
      assertThat(at(json, "summary").getAsString()).endsWith("; rank 0 of job 2 waits for rank 0");
      assertThat(at(json, "ranks.1.job").getAsInt()).isEqualTo(2);
      job.finish().expect(0);
    }
  }

  @Test
  void aRankWithoutASocketRunsAllTheSame() {
    String script =
        "mkdir \"${WEFT_JOB_SOCKET%/*}/rank-1.0\" && exec java $1 -cp \"$CLASSPATH:$0\" $2 barrier";
    Command command =
        Command.weft(
            "run",
            "-n",
            1,
            "sh",
            "-c",
            script,
            Job.CLASS_PATH,
            "--enable-native-access=ALL-UNNAMED",
            Subjects.class.getName());
    try (Inspected job = new Inspected(command.env("TMPDIR", tmp).start(), tmp)) {
      job.running().awaitStdout(text -> text.contains(Subjects.READY));
      assertThat(job.show("--wait", "0.5")).contains("rank 0  no answer: it has no socket");
      assertThat(job.finish().expect(0).stderr()).isEmpty();
    }
  }

  @Test
  void aTimeoutReportsEvenThoughARankIsStopped() {
    Command command =
        Command.mpirun(
                List.of(
                    "-np", 2, "--timeout", 6, "--get-stack-traces", "--report-state-on-timeout"),
                List.of(
                    "java",
                    Job.QUICK_START,
                    "-cp",
                    Job.CLASS_PATH,
                    Subjects.class.getName(),
                    "stop"))
            .env("TMPDIR", tmp);
    assertThat(command.run().expect(110).stderr())
        .startsWith("weft: the job ran past its --timeout of 6 s\nweft: nothing has moved for ")
        .contains(
            "; rank 1 waits for rank 0; rank 0 does not answer\n",
            "\nLast operations",
            "\nCredits",
            "\nStacks\n  rank 1, thread 'main': in barrier\n");
    assertThat(tmp).isEmptyDirectory();
  }

  @Test
  void theFlagsForAReportSayThatTheyNeedATimeout() {
    assertThat(Command.weft("run", "-n", 1, "--get-stack-traces", "true").run().expect(0).stderr())
        .startsWith("weft: without --timeout no state or stacks are reported")
        .hasLineCount(1);
  }
}

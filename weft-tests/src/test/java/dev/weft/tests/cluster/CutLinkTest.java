package dev.weft.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.TwoAtATime;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host's cable is pulled, and nobody is told. */
@TwoAtATime
class CutLinkTest {
  @TempDir Path directory;

  private static Running start(TestHosts hosts, Object... words) {
    Running job =
        hosts
            .weft("run", "--host", "ant,bee,cat", "--host-timeout-seconds", 3, List.of(words))
            .start();
    job.awaitStdout(text -> text.startsWith("met\n"));
    return job;
  }

  @Test
  void theJobEndsWithTheHostsNameAndTheHostEndsItsOwnRanks() {
    try (TestHosts hosts = TestHosts.withSsh(directory);
        Running job = start(hosts, Roles.named("wait"))) {
      hosts.cut("bee");
      assertThat(job.await().expect(1).stderr()).containsPattern("weft: rank 1 on bee .*3 s");
      hosts.awaitNoStrays();
    }
  }

  @Test
  void soDoesOneWhoseRanksNeverTalk() {
    try (TestHosts hosts = TestHosts.withSsh(directory);
        Running job =
            start(hosts, "sh", "-c", "[ $(hostname) = bee ] && echo met; exec sleep 600")) {
      hosts.cut("bee");
      assertThat(job.await().expect(1).stderr())
          .isEqualTo("weft: rank 1 on bee was lost with its host: it has not answered for 3 s\n");
      hosts.awaitNoStrays();
    }
  }

  @Test
  void aJobThatSurvivesGoesOnWithoutTheHost() {
    try (TestHosts hosts = TestHosts.withSsh(directory);
        Running job = start(hosts, "--survive", Roles.named("survive"))) {
      hosts.cut("bee");
      Result result = job.await().expect(0);
      assertThat(result.lines()).containsExactly("met", "2 go on", "2 go on");
      assertThat(result.stderr())
          .containsPattern("weft: rank 1 on bee .*the job goes on without it");
    }
  }

  @Test
  void outputThatIsLostAfterTheRanksHaveExitedIsAFailure() {
    String script =
        """
        { "$0" run --host bee --host-timeout-seconds 2 sh -c 'seq 52000; touch written'; echo $? >status; } |
          { until [ -e written ]; do sleep 0.1; done; sleep 0.5; ip link set to-bee nomaster; cat >/dev/null; }
        exit $(cat status)
        """;
    try (TestHosts hosts = TestHosts.withSsh(directory)) {
      Result result =
          hosts.command("sh", "-c", script, Command.HOME.resolve("bin/weft")).run().expect(1);
      assertThat(result.stderr()).contains("lost with", "bee");
    }
  }

  @Test
  void aSignalMeanwhileNamesTheHostAndLeavesNoSsh() {
    try (TestHosts hosts = TestHosts.withSsh(directory);
        Running job =
            hosts.weft("run", "--host", "bee", "sh", "-c", "echo up; sleep 600").start()) {
      job.awaitStdout("up\n"::equals);
      hosts.cut("bee");
      TestHosts.signal(job, "TERM");
      assertThat(job.await().expect(143).stderr()).contains("with no answer from bee");
      hosts
          .command("sh", "-c", "while pgrep -x ssh -r S,R,D; do sleep 0.1; done")
          .timeout(Duration.ofSeconds(20))
          .run()
          .expect(0);
    }
  }
}

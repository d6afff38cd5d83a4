package dev.weft.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Light;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code weft run} inside an allocation of a real Slurm. */
@Light
class SlurmTest {
  private static final Path WEFT = Command.HOME.resolve("bin/weft");

  @TempDir static Path directory;
  private static TestHosts hosts;

  @BeforeAll
  static void start() {
    hosts = TestHosts.withSlurm(directory);
  }

  @AfterEach
  void nothingIsLeft() {
    hosts.awaitNoStrays();
  }

  @AfterAll
  static void stop() {
    if (hosts != null) {
      hosts.close();
    }
  }

  private static Command inAllocation(Object... words) {
    return hosts.command(
        "salloc", "--quiet", "--nodes=3", "--ntasks-per-node=2", WEFT, List.of(words));
  }

  @Test
  void eachTaskGetsARankInAStepOfItsNode() {
    String script =
        "echo $OMPI_COMM_WORLD_RANK $SLURMD_NODENAME $SLURM_STEP_NODELIST \"$OWN$1\" $(wc -c)";
    Result result =
        inAllocation("run", "-n", 5, "sh", "-c", script, "sh", " '$x'")
            .env("OWN", "a")
            .env("SLURM_LABELIO", 1)
            .stdin(new byte[500_000])
            .run()
            .expect(0);
    assertThat(result.lines())
        .containsExactlyInAnyOrder(
            "0 ant ant a '$x' 500000",
            "1 ant ant a '$x' 0",
            "2 bee bee a '$x' 0",
            "3 bee bee a '$x' 0",
            "4 cat cat a '$x' 0");
  }

  @Test
  void aFailureGivesItsStatusAndOneLine() {
    Result result =
        inAllocation("run", "sh", "-c", "[ $OMPI_COMM_WORLD_RANK = 5 ] && exit 9; exec sleep 600")
            .run()
            .expect(9);
    assertThat(result.stderr()).isEqualTo("weft: rank 5 on cat exited with status 9\n");
  }

  @Test
  void aHostOutsideTheAllocationIsRefused() {
    assertThat(inAllocation("run", "--host", "dog", "true").run().expect(2).stderr())
        .startsWith("weft: dog is not a node of this Slurm job");
  }

  @Test
  void namedNodesKeepTheirSlotsAndRanksSeeTheWholeJobAndOutliveAWarning() {
    String rank =
        "trap 'echo $SLURM_NTASKS; exit 0' USR1; echo up; while :; do sleep 600 & wait; done";
    try (Running job = inAllocation("run", "--host", "bee", "sh", "-c", rank).start()) {
      job.awaitStdout("up\nup\n"::equals);
      hosts
          .command("sh", "-c", "scancel --signal=USR1 $(squeue --noheader --format=%i)")
          .run()
          .expect(0);
      assertThat(job.await().expect(0).lines()).containsExactly("up", "up", "6", "6");
    }
  }

  @Test
  void aTaskOfAStepBecomesItsRankButAShellInAStepStartsAJob() {
    String parent = "tr '\\0' ' ' </proc/$PPID/cmdline";
    assertThat(
            hosts
                .command("srun", "-n", 1, WEFT, "run", "sh", "-c", parent)
                .run()
                .expect(0)
                .stdout())
        .containsOnlyOnce("slurmstepd");
    String session = "srun --quiet -N2 -n2 --pty sh -c '$WEFT run hostname'";
    assertThat(
            hosts
                .command("script", "-qec", session, "/dev/null")
                .env("WEFT", WEFT)
                .run()
                .expect(0)
                .stdout())
        .contains("ant", "bee");
  }

  @Test
  void theSelftestPasses() {
    Result result =
        inAllocation("selftest", "--repeat", 1).timeout(Duration.ofMinutes(3)).run().expect(0);
    assertThat(result.stdout()).contains("first-contact", "tcp");
  }

  @Test
  void theBatchScriptOfTheManualWorks() throws IOException {
    String manual = Files.readString(Command.HOME.resolve("docs/clusters.md"));
    int start = manual.indexOf("#!/bin/sh\n#SBATCH");
    Files.writeString(
        directory.resolve("job.sh"), manual.substring(start, manual.indexOf("```", start)));
    Files.copy(Command.HOME.resolve("examples/Pi.java"), directory.resolve("Pi.java"));
    Files.createSymbolicLink(directory.resolve("weft"), Command.HOME);
    // Not by sbatch --wait, which looks at the queue less and less often.
    String submit =
        "sbatch --output=out job.sh && while [ -n \"$(squeue --noheader)\" ]; do sleep 0.1; done";
    hosts.command("sh", "-c", submit).env("HOME", directory).run().expect(0);
    assertThat(directory.resolve("out")).hasContent("pi is about 3.1415926536, say 6 ranks");
  }
}

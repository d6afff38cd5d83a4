package dev.weft.tests.foreign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.cluster.TestHosts;
import dev.weft.tests.ranks.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Most of a job's time goes into waiting, so the four launchers run side by side. */
class LaunchersTest {
  private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));

  @TempDir private static Path directory;
  private static TestHosts hosts;

  @BeforeAll
  static void startHosts() {
    TestHosts.require("mpiexec.hydra", "mpich");
    TestHosts.require("mpirun.openmpi", "openmpi-bin");
    hosts = TestHosts.withSlurm(directory);
  }

  @AfterAll
  static void stopHosts() {
    if (hosts != null) {
      hosts.close();
    }
  }

  private static List<String> java(String act, String... options) {
    List<String> words =
        new ArrayList<>(
            List.of(
                JAVA_HOME.resolve("bin/java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                Job.QUICK_START));
    words.addAll(List.of(options));
    words.addAll(Job.plainClassOptions());
    words.addAll(List.of(Acts.class.getName(), act));
    return words;
  }

  private static Command command(Object... words) {
    return hosts.command(
        Stream.of(words)
            .flatMap(it -> it instanceof List<?> list ? list.stream() : Stream.of(it))
            .toArray());
  }

  private static void underEach(
      int ranks, List<String> program, BiConsumer<Launcher, Result> check) {
    underEach(ranks, program, _ -> {}, check);
  }

  private static void underEach(
      int ranks,
      List<String> program,
      Consumer<Collection<Running>> meanwhile,
      BiConsumer<Launcher, Result> check) {
    Map<Launcher, Running> jobs = new EnumMap<>(Launcher.class);
    try {
      for (Launcher launcher : Launcher.values()) {
        Running job = command(launcher.start(ranks), program).start();
        jobs.put(launcher, job);
      }
      meanwhile.accept(jobs.values());
      // All end before any check can fail: an srun that is killed would keep its nodes.
      Map<Launcher, Result> results = new EnumMap<>(Launcher.class);
      jobs.forEach((launcher, job) -> results.put(launcher, job.await()));
      results.forEach(check);
    } finally {
      jobs.values().forEach(Running::close);
    }
  }

  private static AbstractStringAssert<?> assertThatErrors(Result result) {
    return assertThat(result.stderr()).as(result.command());
  }

  @Test
  void ranksFindEachOtherAndShareMemoryOnlyOnOneHost() {
    underEach(
        3,
        java("tour"),
        (_, result) -> {
          assertThat(result.expect(0).lines())
              .contains(
                  "rank 0 on ant shares with [0, 1] and maps 2 inboxes",
                  "rank 1 on ant shares with [0, 1] and maps 2 inboxes",
                  "rank 2 on bee shares with [2] and maps 1 inboxes",
                  "the port was visited by rank 2")
              .anyMatch(line -> line.matches("SPAWN: .* that takes weft run, .*"))
              .anyMatch(line -> line.matches("SERVICE: .* that takes weft run, .*"))
              .anyMatch(line -> line.matches("SESSION: .* opens one session in its life"))
              .anyMatch(line -> line.matches("child: 1 .*unset PMI\\w+ for a job of one rank.*"));
          assertThatErrors(result).doesNotContain("weft:");
        });
  }

  @Test
  void theSelftestPassesOnThreeHosts() {
    List<String> selftest =
        List.of(
            "env",
            "JAVA_HOME=" + JAVA_HOME,
            "WEFT_JOB_NO_BUILD=1",
            Command.HOME.resolve("bin/weft").toString(),
            "selftest",
            "--repeat",
            "1");
    underEach(
        4,
        selftest,
        (_, result) ->
            assertThat(result.expect(0).stdout())
                .containsOnlyOnce("first-contact")
                .containsPattern("patterns +shm,tcp +pass 1/1 +pass 1/1"));
  }

  @Test
  void anAbortEndsTheJobWithItsStatus() {
    underEach(
        2,
        java("abort"),
        (launcher, result) ->
            assertThatErrors(launcher.expect(7, result))
                .contains("weft: rank 1 on bee aborted the job: the input is empty"));
  }

  @Test
  void anExceptionIsReportedBeforeTheFailuresThatItCauses() {
    underEach(
        3,
        java("throw"),
        (launcher, result) ->
            assertThatErrors(launcher.expect(1, result))
                .contains(
                    "\tat " + Acts.class.getName(),
                    "weft: rank 2 on bee threw java.lang.IllegalStateException: the matrix is singular"));
  }

  @Test
  void anExitWithoutACloseFails() {
    underEach(
        2,
        java("exit"),
        (launcher, result) ->
            assertThatErrors(launcher.expect(1, result))
                .contains("weft: rank 1 on bee exited without closing its session"));
  }

  @Test
  void aDeathEndsTheJobThoughNobodyHasSpokenToThatRank() {
    underEach(
        2,
        java("die"),
        (launcher, result) -> {
          assertThat(result.status()).as(result.command()).isIn(1, 9, 137);
          // The other two may notice first.
          if (launcher == Launcher.SRUN_PMI2 || launcher == Launcher.SRUN_PMIX) {
            assertThatErrors(result)
                .contains("weft: rank 1 on bee has stopped answering the other ranks");
          }
        });
  }

  @Test
  void aDeadlockAndANoteOfAllRanksAreEachReportedOnce() {
    underEach(
        2,
        java("deadlock", "-Dweft.eager-limt=1K"),
        (launcher, result) ->
            assertThatErrors(launcher.expect(35, result))
                .containsOnlyOnce("weft: deadlock: ranks 0-1 can never continue")
                .contains("recv from any rank")
                .containsOnlyOnce("weft.eager-limt"));
  }

  @Test
  void aRankThatNeverOpensItsSessionIsNotAwaitedForEver() {
    underEach(
        2,
        java("absent", "-Dweft.start-seconds=2", "-Dweft.stall-seconds=1"),
        (launcher, result) -> {
          assertThat(result.status()).as(result.command()).isNotZero();
          // Open MPI notices by itself if the other rank has come first, and Slurm's PMIx may.
          if (launcher == Launcher.HYDRA || launcher == Launcher.SRUN_PMI2) {
            assertThatErrors(result)
                .contains(
                    "weft: stall: rank 0 has waited for 1 s", "and gives up", "WEFT_START_SECONDS");
          }
        });
  }

  @Test
  void aCutBetweenTwoHostsEndsInAReportThatNamesThem() {
    try {
      underEach(
          2,
          java("idle", "-Dweft.host-timeout-seconds=2"),
          jobs -> {
            jobs.forEach(job -> job.awaitStdout(text -> text.lines().count() == 2));
            isolate("on");
          },
          (launcher, result) ->
              assertThatErrors(launcher.expect(1, result))
                  .containsPattern(
                      "weft: rank . on (ant|bee) has stopped answering the other ranks")
                  .contains(" on ant", " on bee", "did not answer within the 2 s"));
    } finally {
      isolate("off");
    }
    hosts.awaitNoStrays();
  }

  /** Isolated hosts cannot reach each other. The launchers on head still reach both. */
  private static void isolate(String onOrOff) {
    String script =
        "for host in ant bee; do ip link set to-$host type bridge_slave isolated $0; done; ip -all netns exec ip neighbour flush all";
    command("sh", "-ec", script, onOrOff).run().expect(0);
  }

  @Test
  void tasksWithoutPmiAreToldWhichFlagToUse() {
    assertThatErrors(command("srun", "--mpi=none", "-n", 2, java("sum")).run().expect(1))
        .contains("this process is one of 2 tasks", "use srun --mpi=pmi2 or srun --mpi=pmix");
  }

  @Test
  void variablesOfAnOuterLauncherDoNotMislead() {
    // Those of a batch script.
    assertThat(
            command("env", "SLURM_PROCID=0", "SLURM_NTASKS=4", java("sum")).run().expect(0).lines())
        .containsExactly("sum 0 of 1");
    assertThat(
            command(
                    "srun",
                    "--mpi=pmix",
                    "-n",
                    1,
                    "mpiexec.hydra",
                    "-launcher",
                    "fork",
                    "-n",
                    2,
                    java("sum"))
                .run()
                .expect(0)
                .lines())
        .containsExactly("sum 1 of 2", "sum 1 of 2");
  }

  @Test
  void aContainerWithTheHostsNameButNotItsMemoryIsReachedOverTheNetwork() {
    String script =
        """
        [ "${PMI_RANK-$WEFT_JOB_RANK}" = 2 ] || exec "$@"
        exec unshare --pid --fork --mount-proc sh -c 'mount -t tmpfs shm /dev/shm && exec "$@"' - "$@"
        """;
    for (List<?> launcher :
        List.<List<?>>of(
            List.of("mpiexec.hydra"), List.of(Command.HOME.resolve("bin/weft"), "run"))) {
      assertThat(
              command(launcher, "-n", 3, "sh", "-c", script, "-", java("containers"))
                  .run()
                  .expect(0)
                  .lines())
          .containsExactlyInAnyOrder(
              "rank 0 on head shares with [0, 1] and maps 2 inboxes",
              "rank 1 on head shares with [0, 1] and maps 2 inboxes",
              "rank 2 on head shares with [2] and maps 1 inboxes");
    }
  }
}

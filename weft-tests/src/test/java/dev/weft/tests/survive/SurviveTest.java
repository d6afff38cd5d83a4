package dev.weft.tests.survive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each job has the timeout of its {@link Command}. */
@TwoAtATime
class SurviveTest {
  private static final String GOES_ON = "; the job goes on without it";
  private static final String KILLED = " was killed by SIGKILL (status 137)";

  private static Job surviving(int ranks, String flags) {
    return Job.ofNewApi(ranks).with("--survive " + flags + " " + Job.QUICK_START);
  }

  private static Result end(int ranks, String how) {
    return surviving(ranks, "--transport shm").command(Endings.class, how).run();
  }

  private static String[] obituaries(int... ranks) {
    return IntStream.of(ranks)
        .mapToObj(rank -> "weft: rank " + rank + KILLED + GOES_ON)
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void nothingHangsAfterADeath(String transport, @TempDir Path directory) {
    Result result =
        surviving(Bereavements.RANKS, "--transport " + transport)
            .command(Bereavements.class, directory)
            .run()
            .expect(0);
    assertThat(result.lines()).hasSize(Bereavements.SURVIVORS).containsOnly("[2, 3, 4]");
    assertThat(result.stderr().lines()).containsExactlyInAnyOrder(obituaries(5, 0, 1, 6));
  }

  /** {@code -Dweft-test.storms=N} runs more. */
  static IntStream storms() {
    return IntStream.range(0, Integer.getInteger("weft-test.storms", 4));
  }

  @ParameterizedTest
  @MethodSource("storms")
  void ranksAgreeWheneverOthersAreKilled(int seed) {
    int ranks = 6;
    int deaths = 4;
    String flags = seed % 2 == 0 ? "--transport shm" : "--transport tcp";
    Result result =
        surviving(ranks, seed % 4 < 2 ? flags : flags + " " + Job.STARVED)
            .command(Storm.class, seed, deaths)
            .run()
            .expect(0);
    Map<Integer, List<String>> rounds =
        result.lines().stream()
            .collect(Collectors.groupingBy(line -> Integer.parseInt(line.split(":", -1)[0])));
    assertThat(rounds.values())
        .allSatisfy(lines -> assertThat(lines).containsOnly(lines.getFirst()));
    assertThat(rounds.get(rounds.size() - 1)).hasSize(ranks - deaths);
    assertThat(result.stderr().lines())
        .hasSize(deaths)
        .allMatch(it -> it.endsWith(KILLED + GOES_ON));
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void theDialectRecoversAndFinalizes(String transport) {
    Result result =
        surviving(4, "--transport " + transport).command(DialectBereavement.class).run().expect(0);
    assertThat(result.lines()).containsExactly("finalized after 3", "finalized after 3");
    assertThat(result.stderr().lines())
        .containsExactlyInAnyOrder(
            obituaries(0)[0],
            "weft: rank 1 exited without closing its session (Session.close or MPI.Finalize)"
                + GOES_ON);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void aRankThatHasClosedIsNotDead(String transport) {
    Job job = surviving(5, "--transport " + transport);
    assertThat(job.command(Endings.class, "leaveInTurn").run().expect(0).stderr()).isEmpty();
  }

  @Test
  void theDeadCanBeReplaced() {
    Result result = end(3, "replace").expect(0);
    assertThat(result.lines()).containsExactly("3 go on", "3 go on", "3 go on");
    assertThat(result.stderr()).contains("weft: rank 1 of job 2" + KILLED + GOES_ON);
  }

  @Test
  void aDeathBeforeTheSessionIsOpenEndsTheJob() {
    assertThat(end(2, "beforeOpen").expect(137).stderr()).isEqualTo("weft: rank 1" + KILLED + "\n");
  }

  @Test
  void anUncaughtExceptionEndsTheJob() {
    assertThat(end(2, "throws").expect(1).stderr())
        .contains("weft: rank 1 threw java.lang.IllegalStateException: a bug")
        .doesNotContain(GOES_ON);
  }

  @Test
  void aJobWithoutSurvivorsHasFailed() {
    assertThat(end(2, "allDie").expect(137).stderr())
        .endsWith(KILLED + ", and no rank has survived\n");
  }

  @Test
  void aRankThatIsLostThoughItRunsEndsTheJob() {
    Job job = Job.ofNewApi(2).with("--transport tcp " + Job.QUICK_START);
    assertThat(job.command(Endings.class, "cutOff").run().expect(1).stderr())
        .matches("weft: rank [01] has stopped answering the other ranks \\(rank [01]: .+\\)\n");
  }

  @Test
  void ofTwoRanksThatLoseEachOtherOneGoesOn() {
    Result result =
        surviving(2, "--transport tcp").command(Endings.class, "cutOff").run().expect(0);
    assertThat(result.lines()).containsExactly("1 goes on");
    assertThat(result.stderr())
        .matches("weft: rank [01] has stopped answering the other ranks" + GOES_ON + "\n");
  }

  @Test
  void aDeadlockIsStillProven() {
    assertThat(end(6, "deadlock").expect(35).stderr()).contains("weft: deadlock");
  }

  @Test
  void theSurvivorsCollectivesAreStillChecked() {
    Job job = Job.ofNewApi(3).with("-Dweft.survive=on " + Job.QUICK_START);
    assertThat(job.command(Endings.class, "twoRoots").run().expect(1).stderr())
        .contains(obituaries(0))
        .contains("finds that the ranks disagreed");
  }

  @Test
  void onlyRevokeNeedsTheFlag() {
    Job.ofNewApi(2).with(Job.QUICK_START).command(Endings.class, "withoutTheFlag").run().expect(0);
  }

  @Test
  void theExampleLosesAWorkerAndNoChunk() {
    Result result =
        Command.weft("run", "-n", 4, "--survive", "examples/Farm.java", 1_000_000).run().expect(0);
    assertThat(result.lines())
        .containsExactly(
            "worker 1 has died, so its chunk goes to another",
            "there are 78498 primes below 1000000");
    assertThat(result.stderr().lines())
        .containsExactly("weft: rank 1 exited with status 9; the job goes on without it");
  }
}

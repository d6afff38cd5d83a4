package dev.weft.tests.check;

import static dev.weft.sim.schedule.Choice.Kind.DEFERRED;
import static dev.weft.sim.schedule.Choice.Kind.KILLED;
import static dev.weft.sim.schedule.Choice.Kind.LATE;
import static dev.weft.sim.schedule.Choice.Kind.OVERLOOKED;
import static dev.weft.sim.schedule.Choice.Kind.REQUEST;
import static dev.weft.sim.schedule.Choice.Kind.SENDER;
import static dev.weft.sim.schedule.Choice.Kind.SLOW;
import static dev.weft.sim.schedule.Choice.Kind.SYNCHRONISED;
import static dev.weft.sim.schedule.Choice.Kind.UNBUFFERED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sim.check.Finding;
import dev.weft.sim.check.Report;
import dev.weft.sim.job.Outcome;
import dev.weft.sim.schedule.Choice;
import dev.weft.sim.schedule.Seed;
import dev.weft.tests.Command;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.Light;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import mpi.MPI;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The check finds each racy program, and with {@code -Dweft-test.real-runs=20} that many real runs
 * do not.
 */
@Light
class RacesTest {
  private static final Path SOURCES =
      Command.HOME.resolve("weft-tests/src/test/java/dev/weft/tests/check");

  /** A second's worth, at the speed that the benchmark shows. No test is timed. */
  private static final int MOST_SCHEDULES = 100;

  private static final String REAL_RUNS = "weft-test.real-runs";
  private static final int DEADLOCKED = 35;
  private static final String DEADLOCK = "deadlock: ranks? [-0-9,]+ can never continue.*";

  /**
   * A program, and how it fails.
   *
   * @param words a pattern for the verdict
   * @param choices those that it takes
   */
  record Race(Subject subject, int status, String words, List<Choice.Kind> choices) {
    @Override
    public String toString() {
      return subject.toString();
    }
  }

  private static Race race(Subject subject, int status, String words, Choice.Kind... choices) {
    return new Race(subject, status, words, List.of(choices));
  }

  static List<Race> races() {
    return List.of(
        race(
            Subject.of(Racy.OldestFirst.class, 3),
            1,
            "rank 0 threw .*: the first is 2 at Racy.java:.*",
            SENDER),
        race(
            Subject.of(Racy.StolenMessage.class, 3),
            DEADLOCKED,
            DEADLOCK + "recvInt from rank 2, tag 1.*",
            SENDER),
        race(
            Subject.of(Racy.WrongType.class, 3),
            1,
            "rank 0 threw .*recvInt at Racy.java.*float.*",
            SENDER),
        race(
            Subject.of(Racy.PrintsAsReceived.class, 3).comparingOutput(),
            1,
            "the output of rank 0 depends on the schedule.*usually  from 1.*here     from 2",
            SENDER),
        race(
            Subject.of(Racy.HeadToHead.class, 2),
            DEADLOCKED,
            DEADLOCK + "send to rank 1.*send to rank 0.*",
            UNBUFFERED,
            UNBUFFERED),
        race(
            Subject.of(Racy.PollsForTheSecond.class, 2),
            110,
            "stall: .*polling: probe from rank 1, tag 2.*",
            UNBUFFERED),
        race(
            Subject.of(Racy.SendAfterBcast.class, 2),
            DEADLOCKED,
            DEADLOCK + "bcast.*",
            SYNCHRONISED),
        race(
            Subject.of(Racy.ProbesOnce.class, 2),
            1,
            "rank 0 threw java.util.NoSuchElementException.*",
            OVERLOOKED),
        race(Subject.of(Racy.DrainsTooLittle.class, 2), 1, ".*never received.*", OVERLOOKED),
        race(
            Subject.of(Racy.LowestIndexFirst.class, 2),
            1,
            "rank 0 threw .*the body has come before its header.*",
            REQUEST),
        race(
            Subject.of(Racy.CancelsAfterHearsay.class, 3),
            1,
            "rank 0 threw .*the news has overtaken the data.*",
            SLOW),
        race(
            Subject.of(Racy.NotifiesBeforeFlush.class, 2),
            1,
            "rank 0 threw .*the window holds 0.*",
            DEFERRED),
        race(
            Subject.of(Racy.SleepsToBeSecond.class, 3),
            1,
            "rank 0 threw .*the sleeper is first.*",
            LATE),
        race(
            Subject.of(Racy.TrustsItsWorker.class, 2).killing(1),
            1,
            "rank 0 threw .*recvInt at Racy.java.*rank 1 has died.*",
            KILLED),
        race(
            Subject.of(Racy.ForgetsLostWork.class, 2).killing(1),
            4,
            "rank 0 exited with status 4",
            KILLED),
        race(
            Subject.of(RacyDialect.RingOfSends.class, 3),
            DEADLOCKED,
            DEADLOCK + "send to rank.*",
            UNBUFFERED,
            UNBUFFERED,
            UNBUFFERED),
        race(
            Subject.of(RacyDialect.SendBeforeBarrier.class, 2),
            DEADLOCKED,
            DEADLOCK + "barrier.*send to rank 0.*",
            UNBUFFERED),
        race(
            Subject.of(RacyDialect.SendAfterReduce.class, 2),
            DEADLOCKED,
            DEADLOCK + "reduce.*",
            SYNCHRONISED),
        race(
            Subject.of(RacyDialect.TestsOnce.class, 2),
            3,
            "rank 0 exited with status 3",
            OVERLOOKED),
        race(
            Subject.of(RacyDialect.SomeForAll.class, 2),
            MPI.ERR_REQUEST,
            "rank 0 failed: Finalize .* no wait or test completed",
            REQUEST),
        race(
            Subject.of(RacyDialect.SumsAsReceived.class, 3).comparingOutput(),
            1,
            "the output of rank 0 depends.*usually  sum 0.0.*here     sum 1.0",
            SENDER),
        race(
            Subject.of(RacyDialect.SmallOneFirst.class, 3),
            MPI.ERR_TRUNCATE,
            "rank 0 .*recv at RacyDialect.java.*",
            SENDER));
  }

  @ParameterizedTest
  @MethodSource("races")
  void theCheckFindsItBlamesTheLineAndReplaysIt(Race race) throws Exception {
    // A stall is believed only after a second try of half the budget.
    Duration budget = Duration.ofSeconds(race.words.startsWith("stall") ? 10 : 100);
    Finding finding = race.subject.search(MOST_SCHEDULES, budget);
    String report = Report.ofSearch(finding, seed -> "--seed " + seed);
    System.out.println(race + ": " + report.lines().findFirst().orElseThrow());
    assertThat(finding.failure()).as(report).isPresent();
    Outcome failure = finding.failure().orElseThrow();

    assertThat(failure.verdict().words()).as(report).matches("(?s)" + race.words);
    assertThat(failure.verdict().status()).as(report).isEqualTo(race.status);
    assertThat(failure.choices()).as(report).map(Choice::kind).isEqualTo(race.choices);
    for (Outcome.Taken taken : failure.taken()) {
      assertThat(sourceLine(taken.place())).as(report).endsWith("// blamed");
    }
    assertThat(finding.repeats()).as(report).isTrue();

    Seed printed = Seed.parse(report.substring(report.lastIndexOf(' ') + 1).strip());
    Outcome again = race.subject.replay(printed).failure().orElseThrow();
    assertThat(again.verdict().words()).isEqualTo(failure.verdict().words());
    assertThat(again.trace()).isEqualTo(failure.trace());
  }

  private static String sourceLine(String place) throws IOException {
    String[] parts = place.split(":", 2);
    return Files.readAllLines(SOURCES.resolve(parts[0])).get(Integer.parseInt(parts[1]) - 1);
  }

  @ParameterizedTest
  @MethodSource("races")
  @EnabledIfSystemProperty(
      named = REAL_RUNS,
      matches = "[1-9][0-9]*",
      disabledReason = "it starts many JVMs")
  @Timeout(1200)
  void realRunsPass(Race race) throws ClassNotFoundException {
    Job job = Job.ofNewApi(race.subject.ranks()).with(Job.QUICK_START + " --strict");
    Class<?> main = Class.forName(race.subject.main().className());
    Set<String> outputs = new HashSet<>();
    for (int run = 0; run < Integer.getInteger(REAL_RUNS); run++) {
      outputs.add(job.command(main).run().expect(0).stdout());
    }
    assertThat(outputs).hasSize(1);
  }
}

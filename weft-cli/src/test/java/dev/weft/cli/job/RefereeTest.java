package dev.weft.cli.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.job.Event.Aborted;
import dev.weft.cli.job.Event.Disconnected;
import dev.weft.cli.job.Event.Exited;
import dev.weft.cli.job.Event.Fenced;
import dev.weft.cli.job.Event.Finalized;
import dev.weft.cli.job.Event.Joined;
import dev.weft.cli.job.Event.Stopped;
import dev.weft.cli.job.Event.Suspected;
import org.junit.jupiter.api.Test;

class RefereeTest {
  private static final long LATER = Referee.GRACE_NANOS;

  private Referee referee = new Referee(3, /* survives= */ false);

  private void see(Event... events) {
    for (Event event : events) {
      referee.observe(event, 0);
    }
  }

  private void allJoin() {
    see(new Joined(0), new Joined(1), new Joined(2), new Fenced(0), new Fenced(1), new Fenced(2));
  }

  @Test
  void succeedsWhenTheLastRankHasExited() {
    allJoin();
    see(new Finalized(0), new Finalized(1), new Finalized(2), new Disconnected(2));
    see(new Exited(0, 0), new Exited(1, 0));
    assertThat(referee.verdict(LATER)).isEmpty();
    see(new Exited(2, 0));
    assertThat(referee.verdict(0)).contains(Verdict.SUCCESS);
  }

  @Test
  void blamesAtOnceWhenNobodyLeftSooner() {
    allJoin();
    see(new Finalized(1), new Finalized(0), new Exited(1, 7));
    assertThat(referee.verdict(0)).contains(Verdict.exited(1, 7));
  }

  @Test
  void blamesTheRankThatClosedFirstThoughItFailsLast() {
    allJoin();
    see(new Finalized(2), new Finalized(0), new Aborted(0, 1, "lost rank 2"));
    assertThat(referee.verdict(LATER - 1)).isEmpty();
    see(new Aborted(2, 1, "threw"), new Exited(2, 1));
    assertThat(referee.verdict(LATER - 1)).contains(Verdict.blaming(2, 1, "threw"));
  }

  @Test
  void stopsWaitingWhenTheEarlierRankSucceeds() {
    allJoin();
    see(new Finalized(2), new Exited(0, 5), new Exited(2, 0));
    assertThat(referee.verdict(0)).contains(Verdict.exited(0, 5));
  }

  @Test
  void stopsWaitingAfterTheGrace() {
    allJoin();
    see(new Finalized(2), new Exited(0, 5));
    assertThat(referee.patienceNanos(0)).isEqualTo(LATER);
    assertThat(referee.verdict(LATER)).contains(Verdict.exited(0, 5));
  }

  @Test
  void blamesADeadRankThoughAPeerReportsFirst() {
    allJoin();
    see(new Disconnected(1), new Aborted(0, 1, "lost rank 1"), new Exited(1, 137));
    assertThat(referee.verdict(0)).contains(Verdict.exited(1, 137));
  }

  @Test
  void blamesARankWhoseWrapperOutlivesIt() {
    allJoin();
    see(new Disconnected(1));
    assertThat(referee.verdict(0)).isEmpty();
    assertThat(referee.verdict(LATER).orElseThrow().sentences(process -> "rank " + process))
        .containsExactly("rank 1 left without closing its session (Session.close or MPI.Finalize)");
  }

  @Test
  void blamesARankThatExitedBeforeAnyoneWaitedForIt() {
    see(new Exited(1, 0), new Joined(0));
    assertThat(referee.verdict(LATER)).isEmpty();
    see(new Fenced(0));
    assertThat(referee.verdict(0).orElseThrow().culprit()).hasValue(1);
  }

  @Test
  void aStopCutsTheGraceShortButDoesNotHideAFailure() {
    allJoin();
    see(new Finalized(2), new Exited(0, 5), new Stopped(Verdict.INTERRUPTED));
    assertThat(referee.verdict(0)).contains(Verdict.exited(0, 5));
  }

  @Test
  void blamesARankThatIsLostThoughItRuns() {
    allJoin();
    see(new Suspected(2, "rank 0: no route"), new Suspected(2, "rank 1: reset"));
    long patience = referee.patienceNanos(0);
    assertThat(patience).isGreaterThan(Referee.HOLD_NANOS);
    assertThat(referee.verdict(patience - 1)).isEmpty();
    assertThat(referee.verdict(patience))
        .contains(
            Verdict.blaming(2, 1, "has stopped answering the other ranks (rank 0: no route)"));
  }

  private void allJoinToSurvive() {
    referee = new Referee(3, /* survives= */ true);
    allJoin();
  }

  @Test
  void survivesADeathAndTellsOfItOnce() {
    allJoinToSurvive();
    see(new Disconnected(0), new Suspected(0), new Exited(0, 137), new Suspected(0));
    assertThat(referee.verdict(LATER)).isEmpty();
    assertThat(referee.takeDeaths()).containsExactly(Verdict.exited(0, 137).survived());
    assertThat(referee.takeDeaths()).isEmpty();
    see(new Finalized(1), new Finalized(2), new Exited(1, 0), new Exited(2, 0));
    assertThat(referee.verdict(LATER)).contains(Verdict.SUCCESS);
  }

  @Test
  void survivesALostRankWhateverItGoesOnToSay() {
    allJoinToSurvive();
    see(new Suspected(1), new Aborted(1, 1, "lost everybody"));
    assertThat(referee.patienceNanos(0)).isEqualTo(LATER);
    assertThat(referee.verdict(LATER)).isEmpty();
    assertThat(referee.takeDeaths())
        .containsExactly(Verdict.blaming(1, 1, "has stopped answering the other ranks").survived());
    see(new Finalized(0), new Finalized(2), new Exited(0, 0), new Exited(2, 0));
    assertThat(referee.verdict(LATER)).contains(Verdict.SUCCESS);
  }

  @Test
  void doesNotSurviveAnAbort() {
    allJoinToSurvive();
    see(new Aborted(1, 3, "gave up"), new Suspected(1), new Exited(1, 3));
    assertThat(referee.verdict(0)).contains(Verdict.blaming(1, 3, "gave up"));
    assertThat(referee.takeDeaths()).isEmpty();
  }

  @Test
  void doesNotSurviveABadStatusAfterAClose() {
    allJoinToSurvive();
    see(new Finalized(0), new Exited(0, 137), new Finalized(1), new Exited(1, 4));
    assertThat(referee.verdict(0)).contains(Verdict.exited(1, 4));
  }

  @Test
  void doesNotSurviveTheDeathOfAll() {
    allJoinToSurvive();
    see(new Exited(0, 137), new Exited(1, 0), new Exited(2, 134));
    assertThat(referee.verdict(0)).contains(Verdict.exited(2, 134).ofTheLast());
  }
}

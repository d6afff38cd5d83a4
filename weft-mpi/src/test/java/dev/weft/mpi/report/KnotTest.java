package dev.weft.mpi.report;

import static dev.weft.mpi.report.Sketch.scene;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each thing that a proof rests on is taken away in turn. Real jobs show these only for an instant.
 */
class KnotTest {
  private static Sketch zero() {
    return new Sketch(0, 3, 1);
  }

  private static Sketch one() {
    return new Sketch(1, 3, 0);
  }

  private static Set<Long> prove(Sketch... ranks) {
    return Knot.prove(scene(ranks), scene(ranks));
  }

  @Test
  void twoRanksThatWaitForEachOther() {
    assertThat(prove(zero().lane(1, 4, 2, false), one().lane(0, 2, 4, false)))
        .containsExactly(0L, 1L);
  }

  @Test
  void aFrameOnItsWayIsAWayOut() {
    assertThat(prove(zero().lane(1, 1, 0, false), one())).isEmpty();
    assertThat(prove(zero().lane(1, 0, 0, true), one())).isEmpty();
  }

  @Test
  void soIsAnyChangeBetweenTheRounds() {
    Scene now = scene(zero().lane(1, 1, 0, false), one().lane(0, 0, 1, false));
    assertThat(Knot.prove(scene(zero(), one()), now)).isEmpty();
    assertThat(Knot.prove(scene(zero(), one()), scene(zero(), one().with(it -> it.serial++))))
        .isEmpty();
    assertThat(Knot.prove(scene(zero()), scene(zero(), one()))).isEmpty();
    Sketch stirred =
        one().with(it -> it.threads = new Statement.Threads(Statement.Stir.STILL, 7, List.of()));
    assertThat(Knot.prove(scene(zero(), one()), scene(zero(), stirred))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"UNKNOWN", "ACTIVE", "RESTING"})
  void soAreThreadsThatAreNotKnownToBeStill(Statement.Stir stir) {
    assertThat(
            prove(zero(), one().with(it -> it.threads = new Statement.Threads(stir, 0, List.of()))))
        .isEmpty();
  }

  @Test
  void soIsAMemberThatCouldRevoke() {
    assertThat(prove(zero().with(it -> it.survives = true), one().with(it -> it.survives = true)))
        .isEmpty();
  }

  @Test
  void soIsAPeerThatCouldGiveBudgetBack() {
    Sketch sender = new Sketch(0, 3).add(Envelope.Role.SEND, 1);
    Sketch receiver = one().lane(2, 0, 0, false);
    assertThat(prove(sender, receiver)).hasSize(2);
    assertThat(prove(sender, receiver.with(it -> it.lacksBudget = true))).isEmpty();
  }

  @Test
  void aWildcardNeedsToHaveSeenTheOthersGoItself() {
    Sketch wildcard = new Sketch(0, 3, Envelope.ANY);
    assertThat(prove(wildcard, one())).isEmpty();
    assertThat(Knot.suspect(scene(wildcard, one()), Set.of(2L))).hasSize(2);
    wildcard.lanes.add(new Statement.Lane(2, "", 0, 0, false, 0, Statement.End.CLOSED));
    assertThat(prove(wildcard, one())).hasSize(2);
  }

  @Test
  void oneRunningSourceFreesWaitAnyAndNotWaitAll() {
    assertThat(prove(new Sketch(0, 3, 1, 2), one())).hasSize(2);
    assertThat(prove(new Sketch(0, 3, 1, 2).with(it -> it.needsAll = false), one())).isEmpty();
  }
}

package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Session;
import dev.weft.sim.job.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * A rank is killed at any moment. The others revoke, agree and shrink, and must all see the same.
 */
final class Survival implements Trial {
  private static final int STEPS = 4;

  private final Conditions conditions;
  private final int count;

  /** What each rank that has come to the end has agreed on, and among how many. */
  private final Set<List<String>> histories = new HashSet<>();

  Survival(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int ranks = random.nextInt(2, 7);
    conditions = Conditions.random(random, ranks).withMortals(Set.of(random.nextInt(ranks)));
    count = Trial.pick(random, 1, conditions.longestBytes() / Long.BYTES);
  }

  @Override
  public Conditions conditions() {
    return conditions;
  }

  @Override
  public void play(int rank) {
    Session session = Session.open();
    Communicator team = session.world();
    List<String> history = new ArrayList<>();
    for (int step = 0; step < STEPS; ) {
      boolean worked = agree(team, work(team));
      history.add(worked + " among " + team.size());
      check(history.size() <= STEPS + 1, "one death has cost more than one step: %s", history);
      if (worked) {
        step++;
      } else {
        team = team.shrink();
      }
    }
    histories.add(history);
    session.close();
  }

  private boolean work(Communicator team) {
    try {
      Teamwork.sum(team, count);
      return true;
    } catch (MpiException failure) {
      checkIsLoss(failure);
      team.revoke();
      return false;
    }
  }

  private static boolean agree(Communicator team, boolean worked) {
    try {
      return team.agree(worked);
    } catch (MpiException failure) {
      checkIsLoss(failure);
      return false;
    }
  }

  private static void checkIsLoss(MpiException failure) {
    if (failure.errorClass() != ErrorClass.PEER_DIED
        && failure.errorClass() != ErrorClass.REVOKED) {
      throw failure;
    }
  }

  @Override
  public void judge(Verdict verdict) {
    Trial.super.judge(verdict);
    check(histories.size() == 1, "the ranks disagree: %s", histories);
  }
}

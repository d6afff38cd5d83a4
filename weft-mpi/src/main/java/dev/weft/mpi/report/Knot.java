package dev.weft.mpi.report;

import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Signature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the ranks that can never continue. It starts from those that may act, adds each whose wait
 * one of those could end, and is left with the rest. Whatever is not known counts as a way out.
 *
 * <p>A proof takes two scenes, the second asked for after the first was complete. What is the same
 * in both held at one instant between them, at every rank at once.
 */
public final class Knot {
  private final Scene before;
  private final Scene now;
  private final boolean isProof;

  /** For a suspicion: ranks that have closed, though those that wait may not know it yet. */
  private final Set<Long> closed;

  private final NavigableSet<Long> stuck = new TreeSet<>();

  private Knot(Scene before, Scene now, boolean isProof, Set<Long> closed) {
    this.before = before;
    this.now = now;
    this.isProof = isProof;
    this.closed = closed;
  }

  /** The ranks that would be deadlocked if their statements were current and complete. */
  public static NavigableSet<Long> suspect(Scene scene, Set<Long> closed) {
    return new Knot(scene, scene, /* isProof= */ false, closed).find();
  }

  /** The ranks that are deadlocked. */
  public static NavigableSet<Long> prove(Scene before, Scene now) {
    return new Knot(before, now, /* isProof= */ true, Set.of()).find();
  }

  private NavigableSet<Long> find() {
    List<Statement> left = new ArrayList<>();
    for (Statement rank : now.statements()) {
      if (isMotionless(rank)) {
        left.add(rank);
        stuck.add(rank.peer());
      }
    }
    // Chains run up the ranks as often as down, and one pass in the right direction clears one.
    for (int size = -1; size != stuck.size(); left = left.reversed()) {
      size = stuck.size();
      for (Statement rank : left) {
        if (stuck.contains(rank.peer()) && canGoOn(rank)) {
          stuck.remove(rank.peer());
        }
      }
    }
    return stuck;
  }

  private boolean isMotionless(Statement rank) {
    Statement.Stir stir = rank.threads().stir();
    if (!rank.mayBeStuck() || stir == Statement.Stir.ACTIVE || closed.contains(rank.peer())) {
      return false;
    }
    Statement earlier = before.of(rank.peer());
    return !isProof
        || (earlier != null
            && earlier.mayBeStuck()
            && (stir == Statement.Stir.STILL || stir == Statement.Stir.DISREGARDED)
            && earlier.threads().stir() != Statement.Stir.ACTIVE
            && earlier.threads().fingerprint() == rank.threads().fingerprint()
            && earlier.hasSameWaitsAs(rank)
            && hasSameWork(earlier, rank));
  }

  private static boolean hasSameWork(Statement earlier, Statement rank) {
    return earlier.background().equals(rank.background())
        && earlier.lacksBudget() == rank.lacksBudget();
  }

  private boolean canGoOn(Statement rank) {
    for (Wait wait : rank.waits()) {
      if (canEnd(rank, wait)) {
        return true;
      }
    }
    // The work of a request may take another rank further, whatever this rank's threads wait for.
    for (Envelope part : rank.background()) {
      if (canEnd(rank, part)) {
        return true;
      }
    }
    return false;
  }

  private boolean canEnd(Statement rank, Wait wait) {
    int canEnd = 0;
    for (Envelope operation : wait.operations()) {
      canEnd += canEnd(rank, operation) ? 1 : 0;
    }
    // A revocation or a death ends a whole wait through any one of its operations.
    boolean needsAll = wait.needsAll() && !rank.survives();
    return (needsAll ? canEnd == wait.operations().size() : canEnd > 0)
        && !lacksAMember(rank, wait);
  }

  /** Whether it is in a collective that cannot end before a stuck rank enters it. */
  private boolean lacksAMember(Statement rank, Wait wait) {
    Statement.Comm collective = Scene.collectiveOf(rank, wait).orElse(null);
    Kind kind = collective == null ? null : Signature.kind(collective.last());
    return collective != null
        && kind != null
        && kind.needsEveryone()
        && collective.lowSize() == 0
        && !rank.survives()
        && !Collections.disjoint(stuck, now.missingFrom(collective));
  }

  private boolean canEnd(Statement rank, Envelope operation) {
    long self = rank.peer();
    if (operation.isMoving() || (rank.survives() && canBeRevoked(rank, operation.comm()))) {
      return true;
    } else if (operation.role() == Envelope.Role.WORK) {
      // It is up to the rank's other waits and to its background.
      return false;
    } else if (operation.space() == Envelope.Space.ACCESS) {
      return canGetLock(self, operation);
    } else if (operation.peer() == Envelope.ANY) {
      return canAnyHelp(rank, now.senders(self, operation.comm()));
    }
    return canHelp(operation.peer(), self) || (operation.isSend() && canMakeRoom(operation.peer()));
  }

  private boolean canBeRevoked(Statement rank, long comm) {
    return canAnyHelp(rank, now.members(comm).peers().boxed().toList());
  }

  private boolean canAnyHelp(Statement rank, List<Long> peers) {
    for (long peer : peers) {
      if (!hasClosed(peer, rank) && canHelp(peer, rank.peer())) {
        return true;
      }
    }
    return peers.isEmpty();
  }

  /** A rank learns of a close after the last message. */
  private boolean hasClosed(long peer, Statement witness) {
    return before.lane(witness.peer(), peer).end() == Statement.End.CLOSED || closed.contains(peer);
  }

  /** Whether a rank may yet act, or has already and the other is yet to see it. */
  private boolean canHelp(long peer, long waiter) {
    return !stuck.contains(peer) || !isQuiet(peer, waiter);
  }

  /** A receiver that is short of budget gets some back when any of its peers closes. */
  private boolean canMakeRoom(long receiver) {
    Statement rank = now.of(receiver);
    return rank == null
        || (rank.lacksBudget()
            && rank.lanes().stream()
                .anyMatch(
                    lane -> lane.end() == Statement.End.NONE && canHelp(lane.peer(), receiver)));
  }

  /** A target serves accesses whatever it is doing, so only the holder of its lock can stop one. */
  private boolean canGetLock(long waiter, Envelope access) {
    long target = access.peer();
    Statement.Lock lock = now.lockAwaited(waiter, access);
    if (lock == null) {
      // A target that is running has made no statement of its own accord.
      Statement theirs = now.of(target);
      return isProof || (theirs != null && theirs.threads().stir() != Statement.Stir.UNKNOWN);
    }
    return !lock.equals(before.lockAwaited(waiter, access))
        || (isProof && !isQuiet(target, waiter))
        || lock.holders().stream()
            .anyMatch(holder -> !stuck.contains(holder) || (isProof && !isQuiet(holder, target)));
  }

  private boolean isQuiet(long a, long b) {
    long there = now.lane(a, b).sent();
    long back = now.lane(b, a).sent();
    return isQuiet(now, a, b, there, back) && isQuiet(before, a, b, there, back);
  }

  private static boolean isQuiet(Scene scene, long a, long b, long there, long back) {
    Statement.Lane ofA = scene.lane(a, b);
    Statement.Lane ofB = scene.lane(b, a);
    return !ofA.isBusy()
        && !ofB.isBusy()
        && ofA.sent() == there
        && ofB.consumed() == there
        && ofB.sent() == back
        && ofA.consumed() == back;
  }
}

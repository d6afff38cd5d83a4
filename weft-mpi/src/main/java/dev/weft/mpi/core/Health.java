package dev.weft.mpi.core;

import dev.weft.fabric.engine.Failure;
import dev.weft.mpi.survive.Letter;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What deaths and a revocation have done to one communicator, in a job that survives. The engine's
 * lock guards it.
 */
final class Health {
  final Roster roster;
  final int self;
  final Letter.Subject subject;

  /** The one tag of a communicator that is set aside within another, or 0. */
  private final long sideTag;

  /** The point-to-point tags that carry parts of collectives. */
  final BitSet collectiveTags = new BitSet();

  // By member.
  final BitSet dead = new BitSet();
  final BitSet acknowledged = new BitSet();

  @Nullable Failure revocation;
  long agreements;

  /** For errors. Needs no lock. */
  volatile String name;

  Health(String name, Roster roster, int self, Letter.Subject subject, long sideTag) {
    this.name = name;
    this.roster = roster;
    this.self = self;
    this.subject = subject;
    this.sideTag = sideTag;
  }

  boolean isSound() {
    return revocation == null && dead.isEmpty();
  }

  /** Whether a message with this fabric tag, to this member, is of this communicator. */
  boolean covers(int receiver, long fabricTag) {
    return receiver >= 0
        && roster.id(receiver) == Tags.contextId(fabricTag)
        && (sideTag == 0
            ? !Tags.isSide(fabricTag)
            : fabricTag == Tags.of(roster.id(receiver), sideTag));
  }

  /**
   * Why such a message is called off, if it is. A death ends every collective, since a member that
   * has met it sends nothing more to those that wait for that member.
   */
  @Nullable Failure against(long fabricTag) {
    if (revocation != null) {
      return revocation;
    }
    boolean isCollective =
        !Tags.isPointToPoint(fabricTag) || collectiveTags.get(Tags.tag(fabricTag));
    return isCollective && !dead.isEmpty() ? deathOf(dead.nextSetBit(0)) : null;
  }

  /** The first death that has not been acknowledged, if there is one. */
  @Nullable Failure unacknowledged() {
    for (int member = dead.nextSetBit(0); member >= 0; member = dead.nextSetBit(member + 1)) {
      if (!acknowledged.get(member)) {
        return deathOf(member);
      }
    }
    return null;
  }

  Failure deathOf(int member) {
    return new Failure(Failure.Kind.PEER_DIED, roster.members.peer(member), "");
  }

  Members members(BitSet some) {
    return Members.of(some.stream().mapToLong(roster.members::peer).toArray());
  }
}

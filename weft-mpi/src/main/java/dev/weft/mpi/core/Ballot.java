package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.mpi.survive.Consensus;
import dev.weft.mpi.survive.Letter;
import dev.weft.mpi.type.Element;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One agreement of a communicator: what a member puts in, and what all get out. In words:
 *
 * <pre>
 *  vote      kind | flags | new context id | members that it has acknowledged, or knows, as dead ...
 *  decision  stray | flags | unexpected | d | l | d dead members | l that have left | ids ...
 * </pre>
 *
 * The engine's lock is held in all but the constructor.
 */
final class Ballot implements Consensus.Voter {
  static final int NONE = -1;

  private static final int VOTE_HEADER = 3;
  private static final int DECISION_HEADER = 5;

  /**
   * What has been decided.
   *
   * @param stray a member that made another kind of call than the leader, or NONE
   * @param flags the bits that were set in every vote
   * @param unexpected a member that did not vote and whose death not all had acknowledged, or NONE
   * @param gone the members that have died or left
   * @param ids for a shrink, those that the other members have chosen
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Outcome(int stray, int flags, int unexpected, BitSet dead, BitSet gone, int[] ids) {}

  final Health health;
  final Operation operation = new Operation();
  @Nullable Outcome outcome;

  private final Survival survival;
  private final Kind kind;
  private final int flags;
  private final int id;

  Ballot(Survival survival, Health health, Kind kind, int flags, int id) {
    this.survival = survival;
    this.health = health;
    this.kind = kind;
    this.flags = flags;
    this.id = id;
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
  public long[] vote() {
    BitSet named = kind == Kind.AGREE ? health.acknowledged : health.dead;
    return words(IntStream.of(kind.ordinal(), flags, id), named.stream());
  }

  @Override
  public long[] decide(List<long @Nullable []> votes) {
    BitSet absent = new BitSet();
    BitSet dead = new BitSet();
    BitSet namedByAll = new BitSet();
    namedByAll.set(0, votes.size());
    long ownKind = vote()[0];
    int stray = NONE;
    int common = -1;
    for (int member = 0; member < votes.size(); member++) {
      long[] vote = votes.get(member);
      if (survival.isDead(health.roster.members.peer(member))) {
        dead.set(member);
      }
      if (vote == null) {
        absent.set(member);
        continue;
      }
      BitSet named = bits(vote, VOTE_HEADER, vote.length);
      dead.or(named);
      namedByAll.and(named);
      common &= (int) vote[1];
      stray = vote[0] == ownKind ? stray : member;
    }
    int unexpected = absent.stream().filter(it -> !namedByAll.get(it)).findFirst().orElse(NONE);
    int[] left = absent.stream().filter(member -> !dead.get(member)).toArray();
    IntStream ids =
        IntStream.range(0, kind == Kind.SHRINK ? votes.size() : 0)
            .filter(member -> !absent.get(member) && !dead.get(member))
            .map(member -> (int) Objects.requireNonNull(votes.get(member))[2]);
    return words(
        IntStream.of(stray, common, unexpected, dead.cardinality(), left.length),
        dead.stream(),
        IntStream.of(left),
        ids);
  }

  @Override
  public void onDecision(long[] decision) {
    int leftFrom = DECISION_HEADER + (int) decision[3];
    int idsFrom = leftFrom + (int) decision[4];
    BitSet dead = bits(decision, DECISION_HEADER, leftFrom);
    dead.stream().forEach(it -> survival.hear(Letter.ofDeath(health.roster.members.peer(it))));
    outcome =
        new Outcome(
            (int) decision[0],
            (int) decision[1],
            (int) decision[2],
            dead,
            bits(decision, DECISION_HEADER, idsFrom),
            Arrays.stream(decision, idsFrom, decision.length).mapToInt(it -> (int) it).toArray());
    survival.onDecision(this);
  }

  long signature() {
    return Signature.of(kind, Signature.NO_ROOT, null, Element.BYTE);
  }

  private static long[] words(IntStream... parts) {
    return Stream.of(parts).flatMapToInt(part -> part).asLongStream().toArray();
  }

  private static BitSet bits(long[] words, int from, int to) {
    BitSet members = new BitSet();
    Arrays.stream(words, from, to).forEach(member -> members.set((int) member));
    return members;
  }
}

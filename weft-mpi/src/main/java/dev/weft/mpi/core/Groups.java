package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Errors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** MPI's operations on groups, which check their arguments. */
public final class Groups {
  /** How alike two groups or communicators are. */
  public enum Likeness {
    /** The same communicator, or groups with the same members in the same order. */
    IDENTICAL,
    /** Different communicators with identical groups. */
    CONGRUENT,
    /** The same members in another order. */
    SIMILAR,
    UNEQUAL
  }

  private Groups() {}

  /** The first's members, and then those that only the second has. */
  public static Members union(Members a, Members b) {
    return Members.of(LongStream.concat(a.peers(), difference(b, a).peers()).toArray());
  }

  /** In the first's order. */
  public static Members intersection(Members a, Members b) {
    return Members.of(a.peers().filter(setOf(b)::contains).toArray());
  }

  public static Members difference(Members a, Members b) {
    Set<Long> unwanted = setOf(b);
    return Members.of(a.peers().filter(peer -> !unwanted.contains(peer)).toArray());
  }

  /** The members with these ranks, in this order. */
  public static Members include(Members group, int[] ranks) {
    checkDistinct(group, ranks);
    return Members.of(Arrays.stream(ranks).mapToLong(group::peer).toArray());
  }

  public static Members exclude(Members group, int[] ranks) {
    BitSet unwanted = checkDistinct(group, ranks);
    return Members.of(
        IntStream.range(0, group.size())
            .filter(rank -> !unwanted.get(rank))
            .mapToLong(group::peer)
            .toArray());
  }

  /** The ranks that triples of a first rank, a last one and a stride stand for. */
  public static int[] expand(Members group, int[][] ranges) {
    IntStream.Builder ranks = IntStream.builder();
    BitSet seen = new BitSet();
    for (int[] range : ranges) {
      if (range == null
          || range.length != 3
          || range[2] == 0
          || ((long) range[1] - range[0]) * range[2] < 0) {
        throw Errors.outsideSession()
            .of(
                ErrorClass.ARGUMENT,
                "needs a first rank, a last one and a stride that leads towards it, but was given "
                    + Arrays.toString(range));
      }
      for (long rank = range[0];
          (range[1] - rank) * Integer.signum(range[2]) >= 0;
          rank += range[2]) {
        mark(group, (int) rank, seen);
        ranks.add((int) rank);
      }
    }
    return ranks.build().toArray();
  }

  /** The rank in another group of a member of one, or -1 if it has none. */
  public static int translate(Members from, int rank, Members to) {
    checkRank(from, rank);
    return to.rankOf(from.peer(rank));
  }

  public static Likeness compare(Members a, Members b) {
    if (a.equals(b)) {
      return Likeness.IDENTICAL;
    }
    return a.size() == b.size() && setOf(a).equals(setOf(b)) ? Likeness.SIMILAR : Likeness.UNEQUAL;
  }

  @SuppressWarnings("ReferenceEquality")
  public static Likeness compare(Context a, Context b) {
    if (a == b) {
      return Likeness.IDENTICAL;
    }
    Likeness local = compare(a.group(), b.group());
    Likeness remote = compare(a.remoteGroup(), b.remoteGroup());
    if (a.isInter() != b.isInter() || local == Likeness.UNEQUAL || remote == Likeness.UNEQUAL) {
      return Likeness.UNEQUAL;
    }
    return local == Likeness.IDENTICAL && remote == local ? Likeness.CONGRUENT : Likeness.SIMILAR;
  }

  /** Refuses a group that has a process which a communicator's own group lacks. */
  public static void checkWithin(Members group, Context context) {
    Members strangers = difference(group, context.group());
    if (strangers.size() > 0) {
      throw context.local.errors.of(
          ErrorClass.GROUP,
          "was given a group whose rank "
              + group.rankOf(strangers.peer(0))
              + " is not in '"
              + context.name()
              + "'");
    }
  }

  private static Set<Long> setOf(Members group) {
    return group.peers().boxed().collect(Collectors.toSet());
  }

  private static BitSet checkDistinct(Members group, int[] ranks) {
    BitSet seen = new BitSet();
    for (int rank : ranks) {
      mark(group, rank, seen);
    }
    return seen;
  }

  private static void mark(Members group, int rank, BitSet seen) {
    checkRank(group, rank);
    if (seen.get(rank)) {
      throw Errors.outsideSession().of(ErrorClass.RANK, "was given rank " + rank + " twice");
    }
    seen.set(rank);
  }

  private static void checkRank(Members group, int rank) {
    if (rank < 0 || rank >= group.size()) {
      throw Errors.outsideSession()
          .of(
              ErrorClass.RANK,
              "was given rank " + rank + ", but the group's size is " + group.size());
    }
  }
}

package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an intercommunicator out of two groups whose leaders can reach each other. Each rank learns
 * the address of every rank of another job that it joins, so it can in turn introduce them.
 */
public final class Bridge {
  private Bridge() {}

  /** Through a communicator that both leaders are in, and that matters at the leaders only. */
  public static Context through(
      Context group, int leader, @Nullable Context peers, int remoteLeader, int tag) {
    AtomicBoolean owesWord = new AtomicBoolean(!group.isInter() && group.rank() == leader);
    try {
      return join(
          group,
          Kind.BRIDGE,
          leader,
          (own, errors) -> {
            owesWord.set(false);
            return swapParties(pair(peers, remoteLeader, tag, errors), own, errors);
          });
    } catch (MpiException failure) {
      if (owesWord.get() && Recovery.isSetback(failure)) {
        // The other group may have met no death, and would wait for ever.
        swap(pair(peers, remoteLeader, tag, group.local.errors), new byte[0]);
      }
      throw failure;
    }
  }

  private static byte[] swapParties(Context pair, Party own, Errors errors) {
    byte[] theirs = swap(pair, own.encode());
    if (theirs.length == 0) {
      throw errors.of(
          ErrorClass.PEER_DIED,
          "cannot finish, because the other group has lost a rank or is revoked");
    }
    Acquaintances known = pair.local.acquaintances;
    return LongStream.concat(own.peers(), Party.decode(theirs, errors).peers())
            .allMatch(known::isOfOwnJob)
        ? theirs
        : swap(pair, own.introduced(known, errors).encode());
  }

  /**
   * For groups that may be of any jobs. Collective over each group.
   *
   * @param swap run by the leader, which gives its group's bytes and gets the other group's. An
   *     error in it is thrown at every rank of the group.
   */
  public static Context build(
      Context group, Kind kind, int leader, BiFunction<byte[], Errors, byte[]> swap) {
    return join(
        group,
        kind,
        leader,
        (own, errors) ->
            swap.apply(own.introduced(group.local.acquaintances, errors).encode(), errors));
  }

  /**
   * A swap for {@link #build} with a rank of another job of the same launcher.
   *
   * @param job the number of that job
   */
  public static byte[] swapWithRelative(
      LocalRank local, int job, int rank, byte[] own, Errors errors) {
    long other;
    try {
      other = local.acquaintances.meetRelative(job, rank);
    } catch (IOException failure) {
      throw errors.of(
          ErrorClass.SPAWN,
          "cannot reach rank " + rank + " of job " + job + ": " + failure.getMessage());
    }
    // Every world has the same context id, so the two have that much in common.
    return swap(pair(local.world(), other, 0), own);
  }

  private static Context join(
      Context group, Kind kind, int leader, BiFunction<Party, Errors, byte[]> swap) {
    group.checkInter(false);
    group.isRoot(leader);
    LocalRank local = group.local;
    Party ours = Party.of(Exchanges.allGather(group, kind, local.id, local.newContextId()));
    Party theirs =
        Party.decode(
            Exchanges.fromRoot(group, kind, leader, errors -> swap.apply(ours, errors)),
            local.errors);
    for (Party.Member member : theirs.members()) {
      if (member.contact() != null) {
        local.acquaintances.meet(member.peer(), member.contact());
      }
    }
    boolean weAreLow = ours.members().getFirst().peer() < theirs.members().getFirst().peer();
    Roster roster = weAreLow ? roster(ours, theirs, local) : roster(theirs, ours, local);
    if (local.survival != null
        && !roster.members.peers().allMatch(local.acquaintances::isOfOwnJob)) {
      local.survival.join(roster.members);
    }
    return local.enrol(new Context(local, Derivation.name(kind.label, group), roster, null));
  }

  private static Roster roster(Party low, Party high, LocalRank local) {
    long[] peers = LongStream.concat(low.peers(), high.peers()).toArray();
    if (LongStream.of(peers).distinct().count() < peers.length) {
      throw local.errors.of(ErrorClass.GROUP, "needs two groups that have no process in common");
    }
    int[] ids =
        Stream.concat(low.members().stream(), high.members().stream())
            .mapToInt(Party.Member::contextId)
            .toArray();
    return Roster.compact(Members.of(peers), ids, low.members().size());
  }

  private static Context pair(@Nullable Context peers, int remoteLeader, int tag, Errors errors) {
    if (peers == null) {
      throw errors.isNull(ErrorClass.COMMUNICATOR, "a communicator that has both leaders");
    }
    peers.checkUsable();
    peers.checkRank(remoteLeader, "remote leader");
    peers.checkTag(tag);
    return pair(peers, peers.peer(remoteLeader), tag);
  }

  /** This rank and another, or this rank alone if it has named itself. */
  private static Context pair(Context context, long other, int tag) {
    return context.aside(
        Members.of(LongStream.of(context.local.id, other).distinct().sorted().toArray()), tag);
  }

  private static byte[] swap(Context pair, byte[] own) {
    byte[] fromFirst = Exchanges.bcast(pair, Kind.BRIDGE, own, 0);
    byte[] fromLast = Exchanges.bcast(pair, Kind.BRIDGE, own, pair.size() - 1);
    return pair.rank() == 0 ? fromLast : fromFirst;
  }
}

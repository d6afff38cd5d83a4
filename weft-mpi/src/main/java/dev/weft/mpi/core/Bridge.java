package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Errors;
import java.nio.ByteBuffer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Makes an intercommunicator out of two groups whose leaders can reach each other. */
public final class Bridge {
  private Bridge() {}

  /** Through a communicator that both leaders are in, and that matters at the leaders only. */
  public static Context through(
      Context group, int leader, @Nullable Context peers, int remoteLeader, int tag) {
    return build(
        group, Kind.BRIDGE, leader, (own, errors) -> swap(peers, remoteLeader, tag, own, errors));
  }

  /**
   * Collective over each group.
   *
   * @param swap run by the leader, which gives its group's bytes and gets the other group's. An
   *     error in it is thrown at every rank of the group.
   */
  public static Context build(
      Context group, Kind kind, int leader, BiFunction<byte[], Errors, byte[]> swap) {
    group.checkInter(false);
    group.isRoot(leader);
    long[] ours = Exchanges.allGather(group, kind, group.local.id, group.local.newContextId());
    ByteBuffer own = ByteBuffer.allocate(ours.length * Long.BYTES);
    own.asLongBuffer().put(ours);
    byte[] answer =
        Exchanges.fromRoot(group, kind, leader, errors -> swap.apply(own.array(), errors));
    long[] theirs = new long[answer.length / Long.BYTES];
    ByteBuffer.wrap(answer).asLongBuffer().get(theirs);
    if (theirs.length == 0 || answer.length % (2 * Long.BYTES) != 0) {
      throw group.local.errors.of(ErrorClass.PEER, "got a garbled list of the other group's ranks");
    }
    long[] low = ours[0] < theirs[0] ? ours : theirs;
    long[] all =
        LongStream.concat(LongStream.of(low), LongStream.of(ours[0] < theirs[0] ? theirs : ours))
            .toArray();
    long[] peers = IntStream.range(0, all.length / 2).mapToLong(i -> all[2 * i]).toArray();
    int[] ids = IntStream.range(0, peers.length).map(i -> (int) all[2 * i + 1]).toArray();
    if (LongStream.of(peers).distinct().count() < peers.length) {
      throw group.local.errors.of(
          ErrorClass.GROUP, "needs two groups that have no process in common");
    }
    return new Context(
        group.local,
        Derivation.name(kind.label, group),
        Roster.compact(Members.of(peers), ids, low.length / 2),
        null);
  }

  private static byte[] swap(
      @Nullable Context peers, int remoteLeader, int tag, byte[] own, Errors errors) {
    if (peers == null) {
      throw errors.isNull(ErrorClass.COMMUNICATOR, "a communicator that has both leaders");
    }
    peers.checkUsable();
    peers.checkRank(remoteLeader, "remote leader");
    peers.checkTag(tag);
    long self = peers.local.id;
    long other = peers.peer(remoteLeader);
    if (other == self) {
      return own;
    }
    Context pair =
        peers.aside(Members.of(new long[] {Math.min(self, other), Math.max(self, other)}), tag);
    byte[] fromFirst = Exchanges.bcast(pair, Kind.BRIDGE, own, 0);
    byte[] fromSecond = Exchanges.bcast(pair, Kind.BRIDGE, own, 1);
    return self < other ? fromSecond : fromFirst;
  }
}

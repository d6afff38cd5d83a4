package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Snapshot;
import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.core.Understudy.Liberty;
import dev.weft.mpi.schedule.Schedule;
import java.util.Arrays;
import java.util.List;

/** Lets an {@link Understudy} vary the calls of a rank. A rank of a real job has none. */
final class Latitude {
  final Understudy understudy;
  private final Engine engine;

  Latitude(Understudy understudy, Engine engine) {
    this.understudy = understudy;
    this.engine = engine;
  }

  void before(boolean waits) {
    if (waits) {
      understudy.beforeCall();
    } else {
      understudy.beforePoll();
    }
  }

  /** Returns the mode in which to send. */
  SendMode beforeSend(long peer, SendMode mode) {
    understudy.beforeCall();
    understudy.beforeSending(peer);
    boolean isOpen = mode == SendMode.STANDARD || mode == SendMode.READY;
    return isOpen && understudy.takes(Liberty.UNBUFFERED) ? SendMode.SYNCHRONOUS : mode;
  }

  /** Returns the source to receive from: for a wildcard, perhaps one whose message is there. */
  int beforeReceive(Context context, int source, int tag, boolean waits) {
    before(waits);
    if (source != Context.ANY_SOURCE) {
      return source;
    }
    long wanted = context.ownTag(tag);
    long mask = ~Context.ignoreMask(tag);
    List<Integer> senders =
        engine.inspector().inspect(Snapshot::unexpected).stream()
            .filter(message -> ((message.tag() ^ wanted) & mask) == 0)
            .map(message -> context.rankOf(message.peer()))
            .distinct()
            .toList();
    int pick = senders.size() < 2 ? 0 : understudy.pickSender(senders);
    return pick == 0 ? source : senders.get(pick);
  }

  /** Whether a probe is to miss a message that is there. */
  boolean overlooks(Context context, int source, int tag) {
    long peer = context.peer(source);
    long wanted = context.ownTag(tag);
    long mask = ~Context.ignoreMask(tag);
    return engine.inspector().inspect(Snapshot::unexpected).stream()
            .anyMatch(
                it ->
                    ((it.tag() ^ wanted) & mask) == 0 && (peer == PeerId.ANY || it.peer() == peer))
        && overlooks();
  }

  boolean overlooks() {
    return understudy.takes(Liberty.OVERLOOK);
  }

  /** Returns the indexes to report, of all that are done. */
  int[] report(int[] done, boolean waits, int most) {
    if (!waits && done.length > 0 && overlooks()) {
      return new int[0];
    }
    int pick = done.length < 2 ? -1 : understudy.pickRequest(done);
    return pick < 0 ? Arrays.copyOf(done, Math.min(most, done.length)) : new int[] {done[pick]};
  }

  /**
   * Ends the schedule of a blocking collective with a barrier, now and then, if it has no need of
   * one.
   */
  void beforeCollective(Context context, Kind kind, Schedule schedule, boolean blocks) {
    understudy.beforeCall();
    boolean isLoose =
        switch (kind) {
          case BCAST, GATHER, GATHER_V, SCATTER, SCATTER_V, REDUCE, SCAN, EXCLUSIVE_SCAN -> true;
          default -> false;
        };
    if (blocks
        && isLoose
        && !context.isInter()
        && understudy.synchronises(context.key(), context.standing().entered())) {
      context.plans.barrier(schedule);
    }
  }
}

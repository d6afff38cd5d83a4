package dev.weft.mpi.file;

import dev.weft.fabric.engine.Access;
import dev.weft.fabric.engine.OneSided;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/**
 * The two words that the ranks of a file share: its shared pointer, and the tail of the queue for
 * its lock. They lie in the leader's memory and are changed by remote atomics, which its engine
 * serves whatever its application is doing.
 *
 * <p>The lock is a queue of threads after Mellor-Crummey and Scott. A thread swaps its ticket into
 * the tail, and tells the one that it finds there, which answers when it is done. So the lock is
 * fair, and nobody polls.
 */
final class Board {
  private static final long POINTER = 0;
  private static final long TAIL = Long.BYTES;

  /** A ticket is a rank above an even tag, so it is never this. */
  private static final long NOBODY = 0;

  /** Each ticket has two tags: one for word of its successor, and the next for its own turn. */
  private static final int TICKETS = 1 << 29;

  private final Team team;
  private final long key;
  private final AtomicInteger tickets = new AtomicInteger();

  /** Collective. */
  Board(Team team, Agreement agreement, long pointer) {
    this.team = team;
    key =
        agreement.byLeader(
            () -> oneSided().register(MemorySegment.ofArray(new long[] {pointer, NOBODY})));
  }

  /** Moves the shared pointer on, and returns where it was. */
  long advance(long bytes) {
    return team.apply(new Access(Access.Kind.ADD, key, POINTER, bytes, 0));
  }

  /** Sets the shared pointer, and returns where it was. */
  long point(long position) {
    return team.apply(new Access(Access.Kind.SWAP, key, POINTER, position, 0));
  }

  /** Does work while no other thread of any rank holds the lock. */
  long exclusively(LongSupplier work) {
    long ticket = lock();
    try {
      return work.getAsLong();
    } finally {
      unlock(ticket);
    }
  }

  /** Waits for the lock, and returns a ticket with which to give it up. */
  long lock() {
    int tag = Team.LOCK_TAGS + 2 * Math.floorMod(tickets.getAndIncrement(), TICKETS);
    long ticket = (long) team.rank() << 32 | tag;
    long before = team.apply(new Access(Access.Kind.SWAP, key, TAIL, ticket, 0));
    if (before != NOBODY) {
      try {
        team.finish(team.send(new Span(), 0, rankOf(before), tagOf(before), ticket));
        team.finish(team.receive(new Span(), 0, rankOf(before), tag + 1));
      } catch (MpiException gone) {
        // Those behind would wait for ever.
        unlock(ticket);
        throw gone;
      }
    }
    return ticket;
  }

  void unlock(long ticket) {
    if (team.apply(new Access(Access.Kind.COMPARE_AND_SWAP, key, TAIL, NOBODY, ticket)) != ticket) {
      long next =
          team.finish(team.receive(new Span(), 0, Context.ANY_SOURCE, tagOf(ticket))).signature();
      team.finish(team.send(new Span(), 0, rankOf(next), tagOf(next) + 1, 0));
    }
  }

  void close() {
    if (team.leads()) {
      oneSided().deregister(key);
    }
  }

  private OneSided oneSided() {
    return team.context.local().engine().oneSided();
  }

  private static int rankOf(long ticket) {
    return (int) (ticket >>> 32);
  }

  private static int tagOf(long ticket) {
    return (int) ticket;
  }
}

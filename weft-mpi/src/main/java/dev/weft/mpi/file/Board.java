package dev.weft.mpi.file;

import dev.weft.fabric.engine.Access;
import dev.weft.fabric.engine.OneSided;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.MpiException;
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
 * fair, and nobody polls. If a rank goes from the queue, nobody behind it can tell when the holder
 * is done. The lock is then broken for good, and the answer to each says who broke it.
 */
final class Board {
  private static final long POINTER = 0;
  private static final long TAIL = Long.BYTES;

  private static final long NOBODY = 0;

  /** The answer that gives the lock. Any other is the rank that has broken it. */
  private static final long GRANTED = -1;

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
    Ticket ticket = lock();
    try {
      return work.getAsLong();
    } finally {
      unlock(ticket);
    }
  }

  /** Waits for the lock, and returns a ticket with which to give it up. */
  Ticket lock() {
    int tag = Team.LOCK_TAGS + 2 * Math.floorMod(tickets.getAndIncrement(), TICKETS);
    Ticket ticket = new Ticket(team.rank(), tag);
    long before = team.apply(new Access(Access.Kind.SWAP, key, TAIL, ticket.code(), 0));
    long answer = before == NOBODY ? GRANTED : awaitTurn(ticket, Ticket.of(before));
    if (answer != GRANTED) {
      handOver(ticket, answer);
      team.context.local().checkOpen();
      throw Faults.of(
          team.context.local().errors().classOfGoing(team.context.peer((int) answer)),
          "cannot be atomic, because "
              + team.describe((int) answer)
              + " has gone while it held or awaited the file's lock");
    }
    return ticket;
  }

  private long awaitTurn(Ticket own, Ticket before) {
    try {
      team.finish(team.send(new Span(), 0, before.rank(), before.wordTag(), own.code()));
      return team.finish(team.receive(new Span(), 0, before.rank(), own.turnTag())).signature();
    } catch (MpiException gone) {
      return before.rank();
    }
  }

  void unlock(Ticket ticket) {
    long code = ticket.code();
    if (team.apply(new Access(Access.Kind.COMPARE_AND_SWAP, key, TAIL, NOBODY, code)) != code) {
      handOver(ticket, GRANTED);
    }
  }

  private void handOver(Ticket ticket, long answer) {
    team.context.local().engine().routines().start(new Handover(team.context, ticket, answer));
  }

  void close() {
    if (team.leads()) {
      oneSided().deregister(key);
    }
  }

  private OneSided oneSided() {
    return team.context.local().engine().oneSided();
  }
}

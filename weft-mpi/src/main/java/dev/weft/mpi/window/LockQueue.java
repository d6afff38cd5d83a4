package dev.weft.mpi.window;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Undertaking;
import java.util.ArrayDeque;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The lock on this rank's memory. It is granted in the order of asking, so a stream of shared
 * holders cannot keep an exclusive one out.
 */
final class LockQueue {
  private final BitSet holders = new BitSet();
  private final BitSet askers = new BitSet();
  private final ArrayDeque<Visit> waiting = new ArrayDeque<>();
  private boolean isExclusive;

  /** Whether a rank holds the lock or waits for it, and so may not ask again. */
  boolean knows(int rank) {
    return holders.get(rank) || askers.get(rank);
  }

  /** Whether a rank that asked to share it now would not have to wait. */
  boolean isOpenToShare() {
    return waiting.isEmpty() && (holders.isEmpty() || !isExclusive);
  }

  void ask(Visit visit) {
    askers.set(visit.origin);
    waiting.addLast(visit);
  }

  /** The rank may not hold it: a close sends its unlock before it knows whether it was refused. */
  void release(int rank) {
    holders.clear(rank);
  }

  /** Makes the first in line a holder, if it can be one now. */
  @Nullable Visit grant() {
    Visit next = waiting.peekFirst();
    if (next == null) {
      return null;
    }
    boolean wantsItAlone = next.commands.verb(next.last) == Page.LOCK_EXCLUSIVE;
    if (!holders.isEmpty() && (isExclusive || wantsItAlone)) {
      return null;
    }
    isExclusive = wantsItAlone;
    holders.set(next.origin);
    return dismiss();
  }

  /** Takes the first out of the line. */
  @Nullable Visit dismiss() {
    Visit first = waiting.pollFirst();
    if (first != null) {
      askers.clear(first.origin);
    }
    return first;
  }

  /** A holder for whom the line waits, or -1 if nobody waits. */
  int awaitedHolder() {
    return waiting.isEmpty() ? -1 : holders.nextSetBit(0);
  }

  Undertaking.Lock describe(Context context) {
    return new Undertaking.Lock(
        isExclusive,
        holders.stream().mapToObj(context::peer).toList(),
        waiting.stream().map(visit -> context.peer(visit.origin)).toList());
  }
}

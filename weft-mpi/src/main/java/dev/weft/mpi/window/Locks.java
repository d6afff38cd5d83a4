package dev.weft.mpi.window;

import dev.weft.fabric.engine.Port;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.reduce.Operator;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The locks that this rank takes on a window's targets. */
public final class Locks {
  private final WindowCore window;
  private final Agent agent;
  private final Epochs epochs;
  private final int size;

  /**
   * The targets that were asked for a lock and have not refused, so that closing the window also
   * gives up one that another thread is waiting for. One that the caller vouched for is not asked.
   */
  private final BitSet asked = new BitSet();

  Locks(WindowCore window, Agent agent, Epochs epochs, int size) {
    this.window = window;
    this.agent = agent;
    this.epochs = epochs;
    this.size = size;
  }

  /**
   * Returns once the lock is held.
   *
   * @param isVouchedFor whether the caller knows of no conflict, so that the target is not asked
   */
  public void lock(int rank, boolean exclusive, boolean isVouchedFor) {
    if (!window.isTarget(rank)) {
      return;
    }
    Port port = window.enter();
    try {
      epochs.beginLock(rank);
      try {
        if (!isVouchedFor) {
          window.report(acquire(port, rank, exclusive ? Page.LOCK_EXCLUSIVE : Page.LOCK_SHARED));
        }
      } finally {
        epochs.endLock(rank, isVouchedFor || asked.get(rank));
      }
    } finally {
      agent.leave();
    }
  }

  /** Gives the lock up even if one of the accesses has failed. */
  public void unlock(int rank) {
    if (!window.isTarget(rank)) {
      return;
    }
    Port port = window.enter();
    try {
      epochs.beginUnlock(rank);
      try {
        release(port, rank, rank + 1);
        window.report(agent.flush(port, rank, /* atTarget= */ true));
      } finally {
        epochs.endLock(rank, /* isHeld= */ false);
      }
    } finally {
      agent.leave();
    }
  }

  /** Shares every rank's lock, or fails and holds none. */
  public void lockAll(boolean isVouchedFor) {
    Port port = window.enter();
    try {
      epochs.beginLockAll();
      boolean isHeld = false;
      try {
        MpiException failure = isVouchedFor ? null : acquireAll(port);
        if (failure != null) {
          MpiException _ = releaseAll(port);
        }
        window.report(failure);
        isHeld = true;
      } finally {
        epochs.endLockAll(isHeld);
      }
    } finally {
      agent.leave();
    }
  }

  public void unlockAll() {
    Port port = window.enter();
    try {
      epochs.beginUnlockAll();
      try {
        window.report(releaseAll(port));
      } finally {
        epochs.endLockAll(/* isHeld= */ false);
      }
    } finally {
      agent.leave();
    }
  }

  /** Completes every access, and returns the first failure. Needs the engine's lock. */
  @Nullable MpiException releaseAll(Port port) {
    release(port, 0, size);
    return agent.flushAll(port, /* atTarget= */ true);
  }

  /**
   * Tries all at once, which nearly always works. It may wait for a lock only while it holds no
   * higher one: two such calls could otherwise each be in line behind an exclusive lock that waits
   * for the other.
   */
  private @Nullable MpiException acquireAll(Port port) {
    Access[] tries = new Access[size];
    for (int rank = 0; rank < size; rank++) {
      tries[rank] = ask(port, rank, Page.TRY_SHARED);
    }
    MpiException first = null;
    for (int rank = 0; rank < size; rank++) {
      MpiException failure = awaitAnswer(rank, tries[rank]);
      first = first == null ? failure : first;
    }
    int busy = asked.nextClearBit(0);
    release(port, busy, size);
    for (int rank = busy; rank < size && first == null; rank++) {
      first = acquire(port, rank, Page.LOCK_SHARED);
    }
    return first;
  }

  private @Nullable MpiException acquire(Port port, int rank, int verb) {
    return awaitAnswer(rank, ask(port, rank, verb));
  }

  private Access ask(Port port, int rank, int verb) {
    Access request = agent.newAccess(verb, Operator.NO_OP, Ending.RETURN);
    agent.issue(port, rank, request);
    asked.set(rank);
    return request;
  }

  private @Nullable MpiException awaitAnswer(int rank, Access request) {
    MpiException failure = agent.await(request);
    if (failure != null) {
      agent.onReported(rank, failure);
    }
    if (failure != null || request.foundBusy) {
      asked.clear(rank);
    }
    window.checkOpen();
    return failure;
  }

  /** Sends an unlock after the accesses to each rank of a range that was asked for its lock. */
  private void release(Port port, int from, int to) {
    for (int rank = from; rank < to; rank++) {
      if (asked.get(rank)) {
        asked.clear(rank);
        agent.issue(port, rank, agent.newAccess(Page.UNLOCK, Operator.NO_OP, Ending.FLUSH));
      }
    }
  }
}

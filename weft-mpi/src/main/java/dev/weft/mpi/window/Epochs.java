package dev.weft.mpi.window;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Which ranks this one may access, and why. It refuses whatever comes out of turn. */
final class Epochs {
  private final Errors errors;
  private final int size;

  private boolean isFenced;

  /** The ranks that are locked, or are being locked or unlocked. */
  private final BitSet claimed = new BitSet();

  private final BitSet locked = new BitSet();
  private boolean isLockOfAll;

  /** Whether a start has begun and its complete has not ended. */
  private boolean isStarting;

  private @Nullable BitSet started;
  private volatile boolean isClosed;

  Epochs(Errors errors, int size) {
    this.errors = errors;
    this.size = size;
  }

  /** Needs no lock. */
  boolean isClosed() {
    return isClosed;
  }

  /** Returns whether the window was open. */
  boolean close() {
    boolean wasOpen = !isClosed;
    isClosed = true;
    return wasOpen;
  }

  void checkAccess(int rank) {
    if (!locked.get(rank) && !(started != null && started.get(rank)) && !isInFence()) {
      throw outOfTurn(
          !claimed.isEmpty()
              ? "needs a lock on rank " + rank + ", but this rank holds none"
              : isStarting
                  ? "was given rank " + rank + ", which is not in the group that start was given"
                  : "comes outside an epoch: call fence, lock, lockAll or start first");
    }
  }

  void checkAnyAccess() {
    if (locked.isEmpty() && started == null && !isFenced) {
      throw outOfTurn("comes outside an epoch: call fence, lock, lockAll or start first");
    }
  }

  private boolean isInFence() {
    return isFenced && claimed.isEmpty() && !isStarting;
  }

  /** Returns the error of a fence that is out of turn, which must still meet the other ranks'. */
  @Nullable MpiException fence(boolean opens) {
    if (!claimed.isEmpty() || isStarting) {
      return overlap();
    }
    isFenced = opens;
    return null;
  }

  void beginLock(int rank) {
    if (isStarting || isLockOfAll) {
      throw overlap();
    }
    if (claimed.get(rank)) {
      throw outOfTurn("was given rank " + rank + ", which this rank has locked already");
    }
    claimed.set(rank);
  }

  void endLock(int rank, boolean isHeld) {
    locked.set(rank, isHeld);
    claimed.set(rank, isHeld);
  }

  /** {@link #endLock} follows. */
  void beginUnlock(int rank) {
    if (isLockOfAll) {
      throw overlap();
    }
    if (!locked.get(rank)) {
      throw outOfTurn("was given rank " + rank + ", which this rank has not locked");
    }
    locked.clear(rank);
  }

  void beginLockAll() {
    checkNoOther();
    isLockOfAll = true;
    claimed.set(0, size);
  }

  void endLockAll(boolean isHeld) {
    isLockOfAll = isHeld;
    locked.set(0, size, isHeld);
    claimed.set(0, size, isHeld);
  }

  /** {@link #endLockAll} follows. */
  void beginUnlockAll() {
    if (!isLockOfAll || locked.isEmpty()) {
      throw outOfTurn("comes without a lockAll");
    }
    locked.clear();
  }

  void beginStart() {
    checkNoOther();
    isStarting = true;
  }

  /** Without targets, there is no epoch. */
  void endStart(@Nullable BitSet targets) {
    started = targets;
    isStarting = targets != null;
  }

  boolean isStarted() {
    return started != null;
  }

  /** Returns the targets. {@link #endStart} follows. */
  BitSet beginComplete() {
    BitSet targets = started;
    if (targets == null) {
      throw outOfTurn("comes without a start");
    }
    started = null;
    return targets;
  }

  private void checkNoOther() {
    if (!claimed.isEmpty() || isStarting) {
      throw overlap();
    }
  }

  private MpiException overlap() {
    return outOfTurn(
        isStarting
            ? "comes within the epoch of a start"
            : isLockOfAll
                ? "comes within the epoch of a lockAll"
                : "comes while this rank holds a lock on rank " + claimed.nextSetBit(0));
  }

  private MpiException outOfTurn(String predicate) {
    return errors.of(ErrorClass.EPOCH, predicate);
  }
}

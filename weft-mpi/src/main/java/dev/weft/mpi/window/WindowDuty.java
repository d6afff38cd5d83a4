package dev.weft.mpi.window;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Duty;
import java.util.BitSet;

/** A face's note that a window is open, and which locks it holds, in case it is never closed. */
public final class WindowDuty {
  private final WindowCore window;
  private final Duty duty;

  /** Guarded by this. */
  private final BitSet locked = new BitSet();

  /** For a window that the current call has made. */
  public WindowDuty(WindowCore window) {
    this.window = window;
    duty = window.context().local().checks().ledger().open(ErrorClass.WINDOW, this::complaint);
  }

  public synchronized void setLocked(int rank, boolean isHeld) {
    if (rank != Context.NO_RANK) {
      locked.set(rank, isHeld);
    }
  }

  public synchronized void setAllLocked(boolean isHeld) {
    locked.set(0, window.context().size(), isHeld);
  }

  /** Closes the window, which ends its locks too. */
  public void close() {
    duty.discharge();
    window.close();
  }

  private synchronized String complaint() {
    int others = locked.cardinality() - 1;
    return "made a window that was never closed"
        + (others < 0
            ? ""
            : ", in which this rank still holds the lock of rank " + locked.nextSetBit(0))
        + (others <= 0 ? "" : " and " + others + " more");
  }
}

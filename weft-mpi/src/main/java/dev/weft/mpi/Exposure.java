package dev.weft.mpi;

import dev.weft.mpi.window.WindowCore;
import java.util.concurrent.atomic.AtomicBoolean;

/** The time in which the ranks that {@link Window#post} named may access this one. */
public final class Exposure implements AutoCloseable {
  private final WindowCore window;
  private final AtomicBoolean isOver = new AtomicBoolean();

  Exposure(WindowCore window) {
    this.window = window;
  }

  /** Whether each of them has closed its epoch, which ends the exposure. Does not wait. */
  public boolean test() {
    if (isOver.get() || window.isClosed()) {
      return true;
    }
    boolean hasEnded = true;
    try {
      hasEnded = window.handshakes().test();
      return hasEnded;
    } finally {
      if (hasEnded) {
        isOver.set(true);
      }
    }
  }

  /** Waits until each of them has closed its epoch, unless the exposure has ended. */
  @Override
  public void close() {
    if (isOver.compareAndSet(false, true) && !window.isClosed()) {
      window.handshakes().await();
    }
  }
}

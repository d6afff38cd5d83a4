package dev.weft.mpi;

import dev.weft.mpi.window.WindowCore;
import java.util.concurrent.atomic.AtomicBoolean;

/** The time in which a rank may access others through a {@link Window}: a lock, or a start. */
public final class Epoch implements AutoCloseable {
  private final WindowCore window;
  private final Runnable end;
  private final AtomicBoolean isOver = new AtomicBoolean();

  Epoch(WindowCore window, Runnable end) {
    this.window = window;
    this.end = end;
  }

  /**
   * Waits until the accesses are complete at their targets, and then unlocks those or tells them.
   * The epoch is over even if this throws for an access that failed. A second call does nothing.
   */
  @Override
  public void close() {
    if (isOver.compareAndSet(false, true) && !window.isClosed()) {
      end.run();
    }
  }
}

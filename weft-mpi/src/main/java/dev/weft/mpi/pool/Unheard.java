package dev.weft.mpi.pool;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Duty;
import dev.weft.mpi.core.Ledger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The first failure among the tasks that have no future. If the program never waits for the pool's
 * end, where that is thrown, the end of the session tells of it.
 */
final class Unheard {
  private final Ledger ledger;
  private final Function<Assignment, String> wording;
  private final AtomicReference<@Nullable Assignment> first = new AtomicReference<>();

  // Guarded by this.
  private @Nullable Duty duty;
  private boolean isSettled;

  Unheard(Ledger ledger, Function<Assignment, String> wording) {
    this.ledger = ledger;
    this.wording = wording;
  }

  /** The current call has queued such a task. */
  synchronized void onQueued() {
    if (duty == null && !isSettled) {
      duty = ledger.open(ErrorClass.REQUEST, this::complaint);
    }
  }

  /** Comes under the engine's lock. */
  void onEnd(Assignment ended) {
    if (ended.hasFailed()) {
      first.compareAndSet(null, ended);
    }
  }

  /** The program has seen the pool terminated, in a call that throws no failure. */
  void onSeenTerminated() {
    if (first.get() == null) {
      settle();
    }
  }

  /** Once the pool has terminated, gives the task that failed to one caller, who must throw. */
  @Nullable Assignment take() {
    settle();
    return first.getAndSet(null);
  }

  private synchronized void settle() {
    isSettled = true;
    if (duty != null) {
      duty.discharge();
    }
  }

  private String complaint() {
    Assignment failed = first.get();
    return "used a task pool that was never closed, so nobody "
        + (failed == null
            ? "would hear if a task failed"
            : "has heard of this: " + wording.apply(failed));
  }
}

package dev.weft.mpi.core;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Transfers that a dialect's requests are done with, kept for the next. Allocating one costs as
 * much as sending a small message. Only a rank that has one calling thread keeps any: where threads
 * share requests, one might still hold the transfer that another has completed.
 */
final class Spares {
  private static final int MOST = 256;

  private final Callers callers;
  private final @Nullable MessageTransfer[] kept = new MessageTransfer[MOST];
  private int count;

  Spares(Callers callers) {
    this.callers = callers;
  }

  @Nullable MessageTransfer take() {
    if (!callers.isOpener() || count == 0) {
      return null;
    }
    MessageTransfer spare = Objects.requireNonNull(kept[--count]);
    kept[count] = null;
    return spare;
  }

  void offer(MessageTransfer done) {
    if (callers.isOpener() && !callers.hasOthers() && count < MOST) {
      done.operation.buffer().clear();
      kept[count++] = done;
    }
  }
}

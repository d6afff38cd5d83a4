package dev.weft.mpi.pool;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.pool.Protocol.Letter;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A task on its way through the pool. The engine's lock guards it, but for reading its end. */
final class Assignment {
  /** How a task has ended. Errors are made by the thread that asks, so that they name its call. */
  sealed interface End {}

  /** A worker has answered. The answer throws if it could not be received. */
  record Answered(String worker, int tag, Supplier<Letter> answer) implements End {}

  record Lost(Supplier<MpiException> error) implements End {}

  record Cancelled() implements End {}

  /** Is told of the end, under the engine's lock. */
  private final Consumer<Assignment> listener;

  /** Null once it has ended. */
  private @Nullable Letter task;

  private volatile @Nullable End end;

  /** How many workers have died while they had it. */
  int deaths;

  Assignment(Letter task, Consumer<Assignment> listener) {
    this.task = task;
    this.listener = listener;
  }

  @Nullable Letter task() {
    return task;
  }

  @Nullable End end() {
    return end;
  }

  boolean isDone() {
    return end != null;
  }

  boolean hasFailed() {
    return end instanceof Lost || (end instanceof Answered it && it.tag == Protocol.THREW);
  }

  /** Returns false if it has ended before. */
  boolean endWith(End first) {
    if (end != null) {
      return false;
    }
    task = null;
    end = first;
    listener.accept(this);
    return true;
  }
}

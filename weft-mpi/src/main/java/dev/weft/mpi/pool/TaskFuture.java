package dev.weft.mpi.pool;

import dev.weft.fabric.platform.Platform;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The future of a task. It waits in the engine, where diagnosis sees it. */
final class TaskFuture<T extends @Nullable Object> implements Future<T> {
  private record Outcome(@Nullable Object result, @Nullable ExecutionException failure) {}

  private final Manager manager;
  private final Assignment assignment;
  private final Function<@Nullable Object, T> resultFrom;

  /** Decoded at the first asking, so that all get the same object. */
  private final AtomicReference<@Nullable Outcome> outcome = new AtomicReference<>();

  TaskFuture(Manager manager, Assignment assignment, Function<@Nullable Object, T> resultFrom) {
    this.manager = manager;
    this.assignment = assignment;
    this.resultFrom = resultFrom;
  }

  /** For a task whose result is what the worker returns. */
  @SuppressWarnings({"unchecked", "NullAway"}) // It is a copy of what a Callable<T> has returned.
  static <T extends @Nullable Object> TaskFuture<T> of(Manager manager, Assignment assignment) {
    return new TaskFuture<T>(manager, assignment, result -> (T) result);
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return !assignment.isDone() && manager.cancel(assignment);
  }

  @Override
  public boolean isCancelled() {
    return assignment.end() instanceof Assignment.Cancelled;
  }

  @Override
  public boolean isDone() {
    if (!assignment.isDone()) {
      manager.poll();
    }
    return assignment.isDone();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    manager.await(assignment::isDone, Platform.FOREVER);
    return report();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!manager.await(assignment::isDone, unit.toNanos(timeout))) {
      throw new TimeoutException("the task has not ended in time");
    }
    return report();
  }

  private T report() throws ExecutionException {
    if (isCancelled()) {
      throw new CancellationException("the task was cancelled");
    }
    if (outcome.get() == null) {
      outcome.compareAndSet(null, decode());
    }
    Outcome known = Objects.requireNonNull(outcome.get());
    if (known.failure != null) {
      throw new ExecutionException(known.failure.getMessage(), known.failure.getCause());
    }
    return resultFrom.apply(known.result);
  }

  private Outcome decode() {
    try {
      return new Outcome(manager.resultOf(assignment), null);
    } catch (ExecutionException failure) {
      return new Outcome(null, failure);
    }
  }
}

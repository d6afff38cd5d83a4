package dev.weft.mpi.pool;

import dev.weft.fabric.platform.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one call, on one thread. Closing cancels those that are not done.
 *
 * @param <T> their result
 */
public final class Batch<T extends @Nullable Object> implements AutoCloseable {
  /** Unfinished tasks for each worker: enough that none waits while the next is encoded. */
  private static final int AHEAD = 4;

  private final Manager manager;
  private final int mostUnfinished;
  private final long startNanos;
  private final List<Future<T>> futures = new ArrayList<>();

  // Guarded by the engine's lock.
  private final List<Integer> ended = new ArrayList<>();
  private boolean hasFailure;

  public Batch(Manager manager) {
    this.manager = manager;
    mostUnfinished = AHEAD * Math.max(1, manager.workers());
    startNanos = manager.nanoTime();
  }

  /** Queues a task. An error names what is given. */
  public void submit(Callable<T> task, Object given) {
    int index = futures.size();
    Assignment assignment =
        manager.assign(
            Protocol.CALL,
            task,
            given,
            done -> {
              ended.add(index);
              hasFailure |= done.hasFailed();
            });
    futures.add(TaskFuture.of(manager, assignment));
  }

  /** Waits until the workers need another task. Returns false if one has failed. */
  public boolean awaitRoom() throws InterruptedException {
    manager.await(
        () -> hasFailure || futures.size() - ended.size() < mostUnfinished, Platform.FOREVER);
    return manager.look(() -> !hasFailure);
  }

  /** Waits for the results in order, or for the first failure in that order. */
  public List<T> results() throws InterruptedException, ExecutionException {
    List<T> results = new ArrayList<>(futures.size());
    for (Future<T> future : futures) {
      results.add(future.get());
    }
    return results;
  }

  /** Waits until all are done, or the time since the batch was made is up. */
  public List<Future<T>> awaitAll(long timeoutNanos) throws InterruptedException {
    manager.await(
        () -> ended.size() == futures.size(), manager.leftNanos(timeoutNanos, startNanos));
    return new ArrayList<>(futures);
  }

  /** The result of the first to succeed, or else the failure of the last. */
  public T awaitAny(long timeoutNanos)
      throws InterruptedException, ExecutionException, TimeoutException {
    for (int seen = 0; ; seen++) {
      int next = seen;
      if (!manager.await(() -> ended.size() > next, manager.leftNanos(timeoutNanos, startNanos))) {
        throw new TimeoutException("no task has succeeded in time");
      }
      try {
        return futures.get(manager.look(() -> ended.get(next))).get();
      } catch (ExecutionException | CancellationException failure) {
        if (next == futures.size() - 1) {
          throw failure instanceof ExecutionException own ? own : new ExecutionException(failure);
        }
      }
    }
  }

  /** From the last, so that none starts after an earlier one has been dropped. */
  @Override
  public void close() {
    futures.reversed().forEach(future -> future.cancel(/* mayInterruptIfRunning= */ false));
  }
}

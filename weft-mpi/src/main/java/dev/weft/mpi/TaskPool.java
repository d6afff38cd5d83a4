package dev.weft.mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.pool.Batch;
import dev.weft.mpi.pool.Manager;
import dev.weft.mpi.pool.Worker;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * An executor whose tasks run on other ranks. Rank 0 of a communicator {@linkplain #open opens} it,
 * and all the others {@linkplain #serve serve} it. Each task goes to whichever worker is free, also
 * while rank 0 computes.
 *
 * {@snippet :
 * if (world.rank() == 0) {
 *   try (TaskPool pool = TaskPool.open(world)) {
 *     List<Integer> lengths = pool.map(String::length, words);
 *   }
 * } else {
 *   TaskPool.serve(world);
 * }
 * }
 *
 * <p>Tasks, results and exceptions travel in Java serialization. A task is copied when it is
 * submitted, and one that cannot be is refused with a {@link RejectedExecutionException}. What a
 * task throws becomes the cause of an {@link ExecutionException}, with the worker's stack.
 * Cancelling a task that has started drops its result, but does not interrupt it.
 *
 * <p>In a job that survives deaths, the task of a worker that dies runs again on another, so it may
 * run more than once. It fails once three workers have died of it, or none is left. Any thread of
 * rank 0 may use the pool.
 */
public final class TaskPool implements ExecutorService {
  /**
   * A {@link Callable} that can travel. A lambda that is given to {@link #submit(Task)} is one.
   *
   * @param <T> its result
   */
  @FunctionalInterface
  public interface Task<T extends @Nullable Object> extends Callable<T>, Serializable {}

  /** A {@link Runnable} that can travel. */
  @FunctionalInterface
  public interface Action extends Runnable, Serializable {}

  /**
   * A function that can travel.
   *
   * @param <T> its argument
   * @param <R> its result
   */
  @FunctionalInterface
  public interface Mapper<T extends @Nullable Object, R extends @Nullable Object>
      extends Serializable {
    /**
     * Computes one item's result, on a worker.
     *
     * @throws Exception whatever it likes, which is carried back
     */
    R apply(T item) throws Exception;
  }

  private record Application<T extends @Nullable Object, R extends @Nullable Object>(
      Mapper<? super T, ? extends R> mapper, T item) implements Task<R> {
    @Override
    public R call() throws Exception {
      return mapper.apply(item);
    }
  }

  private final Manager manager;

  private TaskPool(Manager manager) {
    this.manager = manager;
  }

  /**
   * Opens a pool whose workers are the other ranks, which must call {@link #serve}. Its messages
   * meet none of the program's. If there is no other rank, each task runs in the call that submits
   * it. Collective.
   *
   * @throws MpiException of class {@link ErrorClass#RANK} at any rank but 0
   */
  public static TaskPool open(Communicator ranks) {
    return new TaskPool(new Manager(contextOf(ranks)));
  }

  /**
   * Runs the tasks of the pool that rank 0 opens, one at a time on this thread, until that pool has
   * terminated. Collective.
   *
   * @throws MpiException of class {@link ErrorClass#RANK} at rank 0, or if rank 0 dies or leaves
   */
  public static void serve(Communicator ranks) {
    Worker.serve(contextOf(ranks));
  }

  /** How many workers it has, less those that it has found dead. */
  public int workers() {
    return manager.workers();
  }

  /**
   * Applies a function to each item, as one task each, and returns a new list of the results in the
   * order of the items. Items are taken as workers need them.
   *
   * @throws ExecutionException of the first item in that order that fails. Those that have not
   *     started are dropped, as they are after an interrupt.
   * @throws InterruptedException if this thread is interrupted while it waits
   */
  public <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
      Mapper<? super T, ? extends R> mapper, Iterable<? extends T> items)
      throws InterruptedException, ExecutionException {
    Arguments.required(mapper, "a function");
    try (Batch<R> batch = new Batch<>(manager)) {
      for (T item : Arguments.required(items, "items")) {
        batch.submit(new Application<T, R>(mapper, item), mapper);
        if (!batch.awaitRoom()) {
          break;
        }
      }
      return batch.results();
    }
  }

  /** As {@link #submit(Callable)}. This form makes a lambda serializable. */
  public <T extends @Nullable Object> Future<T> submit(Task<T> task) {
    return manager.submit(task);
  }

  /** As {@link #submit(Runnable)}. This form makes a lambda serializable. */
  public Future<?> submit(Action task) {
    return manager.submit(task);
  }

  /** Queues a task, which must be serializable. */
  @Override
  public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
    return manager.submit(task);
  }

  /** Queues a task, which must be serializable. */
  @Override
  public Future<?> submit(Runnable task) {
    return manager.submit(task);
  }

  /** Queues a task, which must be serializable. The result stays at this rank. */
  @Override
  public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
    return manager.submit(task, result);
  }

  /** As {@link #execute(Runnable)}. This form makes a lambda serializable. */
  public void execute(Action task) {
    manager.execute(task);
  }

  /**
   * Queues a task, which must be serializable. It has no future, so if it fails, {@link #close} or
   * {@link #awaitTermination} throws a {@link CompletionException}.
   */
  @Override
  public void execute(Runnable task) {
    manager.execute(task);
  }

  /** Runs the tasks, which must be serializable, and waits until all are done. */
  @Override
  public <T extends @Nullable Object> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks) throws InterruptedException {
    return invokeAll(tasks, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
  }

  /** Runs the tasks, which must be serializable, and cancels those that are not done in time. */
  @Override
  public <T extends @Nullable Object> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    try (Batch<T> batch = new Batch<>(manager)) {
      tasks.forEach(task -> batch.submit(task, task));
      return batch.awaitAll(unit.toNanos(timeout));
    }
  }

  /** Returns the result of the first task to succeed, and cancels the others. */
  @Override
  public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    try {
      return invokeAny(tasks, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    } catch (TimeoutException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Returns the result of the first task to succeed in time, and cancels the others. */
  @Override
  public <T extends @Nullable Object> T invokeAny(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (tasks.isEmpty()) {
      throw new IllegalArgumentException("invokeAny needs at least one task");
    }
    try (Batch<T> batch = new Batch<>(manager)) {
      tasks.forEach(task -> batch.submit(task, task));
      return batch.awaitAny(unit.toNanos(timeout));
    }
  }

  /** Takes no more tasks. The workers leave {@link #serve} once all are done. */
  @Override
  public void shutdown() {
    manager.shutdown();
  }

  /**
   * Takes no more tasks, and cancels those that wait for a worker. Those that run go on.
   *
   * @return copies of the cancelled tasks, which run on the thread that calls them
   */
  @Override
  public List<Runnable> shutdownNow() {
    return manager.shutdownNow();
  }

  /** Whether it takes no more tasks. */
  @Override
  public boolean isShutdown() {
    return manager.isShutdown();
  }

  /** Whether it has been shut down, and no task runs any more. */
  @Override
  public boolean isTerminated() {
    return manager.isTerminated();
  }

  /**
   * Waits until it has terminated, and returns whether that was in time.
   *
   * @throws CompletionException once, if a task that was given to {@link #execute} has failed
   */
  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return manager.awaitTermination(unit.toNanos(timeout));
  }

  /**
   * Shuts it down, and waits until it has terminated. An interrupt cancels the tasks that have not
   * started, and stays set.
   *
   * @throws CompletionException once, if a task that was given to {@link #execute} has failed
   */
  @Override
  public void close() {
    manager.close();
  }

  private static Context contextOf(Communicator ranks) {
    return Arguments.required(ranks, ErrorClass.COMMUNICATOR, "a communicator").context;
  }
}

package dev.weft.mpi.pool;

import dev.weft.fabric.engine.Routines;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.pool.Protocol.Letter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The pool as the application's threads see it. They reach the dispatcher only through here. */
public final class Manager {
  private final Context context;
  private final LocalRank local;
  private final Routines routines;
  private final Dispatcher dispatcher;

  /** Has the packers, and runs the tasks of a pool that never had a worker. */
  private final Worker own;

  private final Runnable onSessionClosing;
  private final Unheard unheard;

  public Manager(Context ranks) {
    context = Protocol.meet(ranks, /* asManager= */ true);
    local = context.local();
    routines = local.engine().routines();
    own = new Worker(local);
    unheard =
        new Unheard(local.checks().ledger(), it -> String.valueOf(failureOf(it).getMessage()));
    dispatcher = new Dispatcher(context);
    routines.start(dispatcher);
    onSessionClosing = () -> change(dispatcher::onSessionClosing);
    local.onClose(onSessionClosing);
  }

  public int workers() {
    return look(dispatcher::workers);
  }

  public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
    return TaskFuture.of(this, assign(Protocol.CALL, task, task, _ -> {}));
  }

  public Future<?> submit(Runnable task) {
    return TaskFuture.of(this, assign(Protocol.RUN, task, task, _ -> {}));
  }

  public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
    return new TaskFuture<T>(this, assign(Protocol.RUN, task, task, _ -> {}), _ -> result);
  }

  public void execute(Runnable task) {
    assign(Protocol.RUN, task, task, unheard::onEnd);
    unheard.onQueued();
  }

  /**
   * Queues a task.
   *
   * @param given what an error names
   * @param listener is told of the end, under the engine's lock
   */
  Assignment assign(int tag, Object task, Object given, Consumer<Assignment> listener) {
    Objects.requireNonNull(task, "the task is null");
    local.callers().add();
    Parcel parcel = own.values.pack(task, given);
    if (parcel.failure() != null) {
      throw rejection(parcel.failure());
    }
    Letter letter = new Letter(tag, parcel);
    Assignment assignment = new Assignment(letter, listener);
    boolean isAlone = context.size() == 1;
    boolean isTaken =
        look(
            () -> {
              if (!dispatcher.isShutdown() && !isAlone) {
                dispatcher.add(assignment);
              }
              return !dispatcher.isShutdown();
            });
    if (!isTaken) {
      throw rejection(local.errors().of(ErrorClass.REQUEST, "comes after the pool was shut down"));
    }
    if (isAlone) {
      Letter answer = own.answer(letter);
      String self = local.acquaintances().name(local.id());
      change(() -> assignment.endWith(new Assignment.Answered(self, answer.tag(), () -> answer)));
    }
    routines.wake(dispatcher);
    return assignment;
  }

  private static RejectedExecutionException rejection(MpiException cause) {
    return new RejectedExecutionException(cause.getMessage(), cause);
  }

  boolean cancel(Assignment assignment) {
    boolean isCancelled = look(() -> dispatcher.cancel(assignment));
    routines.wake(dispatcher);
    return isCancelled;
  }

  /** Makes progress, so that a loop which polls is seen as one. */
  void poll() {
    local.callers().add();
    local.engine().poll();
  }

  /** The result of a task that has ended and was not cancelled. */
  @Nullable Object resultOf(Assignment assignment) throws ExecutionException {
    if (assignment.end() instanceof Assignment.Lost(Supplier<MpiException> error)) {
      throw new ExecutionException(error.get());
    }
    Assignment.Answered answered = (Assignment.Answered) Objects.requireNonNull(assignment.end());
    Throwable thrown;
    try {
      Letter answer = answered.answer().get();
      if (answer.tag() == Protocol.RETURNED) {
        return own.values.unpack(answer.parcel());
      }
      thrown = (Throwable) Objects.requireNonNull(own.exceptions.unpack(answer.parcel()));
    } catch (MpiException unreadable) {
      throw new ExecutionException(unreadable);
    }
    String summary = thrown.toString().lines().findFirst().orElse("");
    throw new ExecutionException("a task on " + answered.worker() + " threw " + summary, thrown);
  }

  public void shutdown() {
    change(dispatcher::shutdown);
  }

  public List<Runnable> shutdownNow() {
    List<Letter> tasks =
        look(
            () -> {
              dispatcher.shutdown();
              return dispatcher.cancelWaiting();
            });
    routines.wake(dispatcher);
    return tasks.stream().<Runnable>map(task -> () -> runHere(task)).toList();
  }

  private void runHere(Letter task) {
    try {
      own.run(task);
    } catch (RuntimeException thrown) {
      throw thrown;
    } catch (Exception checked) {
      throw new CompletionException(checked);
    }
  }

  public boolean isShutdown() {
    return look(dispatcher::isShutdown);
  }

  public boolean isTerminated() {
    if (!hasFinished()) {
      poll();
    }
    boolean isTerminated = hasFinished();
    if (isTerminated) {
      unheard.onSeenTerminated();
    }
    return isTerminated;
  }

  private boolean hasFinished() {
    return dispatcher.operation().isDone();
  }

  public boolean awaitTermination(long timeoutNanos) throws InterruptedException {
    if (!await(this::hasFinished, timeoutNanos)) {
      return false;
    }
    local.notOnClose(onSessionClosing);
    context.free();
    Assignment failed = unheard.take();
    if (failed != null) {
      ExecutionException failure = failureOf(failed);
      throw new CompletionException(failure.getMessage(), failure.getCause());
    }
    return true;
  }

  private ExecutionException failureOf(Assignment failed) {
    try {
      resultOf(failed);
    } catch (ExecutionException failure) {
      return failure;
    }
    throw new IllegalStateException("the task has not failed");
  }

  public void close() {
    shutdown();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          awaitTermination(Platform.FOREVER);
          return;
        } catch (InterruptedException interrupt) {
          interrupted = true;
          shutdownNow();
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  long nanoTime() {
    return local.nanoTime();
  }

  /** What is left of a timeout that started then. */
  long leftNanos(long timeoutNanos, long startNanos) {
    return timeoutNanos == Platform.FOREVER
        ? Platform.FOREVER
        : Math.max(0, timeoutNanos) - (nanoTime() - startNanos);
  }

  /**
   * Returns whether a condition came true in time. It is tested under the lock after each turn of
   * the dispatcher, and must hold once that has finished.
   */
  boolean await(BooleanSupplier condition, long timeoutNanos) throws InterruptedException {
    local.callers().add();
    long startNanos = nanoTime();
    routines.enter(dispatcher);
    try {
      // Even a wait of no time makes progress once.
      for (boolean isFirst = true; !condition.getAsBoolean(); isFirst = false) {
        long leftNanos = leftNanos(timeoutNanos, startNanos);
        if (Thread.interrupted()) {
          throw new InterruptedException();
        } else if (leftNanos <= 0 && !isFirst) {
          return false;
        }
        routines.awaitTurnInterruptibly(dispatcher, Math.max(0, leftNanos));
      }
      return true;
    } finally {
      routines.leave();
    }
  }

  <T> T look(Supplier<T> work) {
    routines.enter(dispatcher);
    try {
      return work.get();
    } finally {
      routines.leave();
    }
  }

  /** Does something under the lock, and lets the dispatcher and the waiting threads see it. */
  private void change(Runnable work) {
    routines.enter(dispatcher);
    try {
      work.run();
    } finally {
      routines.leave();
    }
    routines.wake(dispatcher);
  }
}

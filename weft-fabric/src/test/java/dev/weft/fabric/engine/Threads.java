package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Starts threads of either kind, and waits for them with a deadline. */
enum Threads {
  PLATFORM,
  VIRTUAL;

  /** Anything that takes this long has hung. */
  static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** A thread, and how it ended. */
  record Task(Thread thread, Future<?> outcome) {}

  Task start(Runnable body) {
    FutureTask<?> outcome = new FutureTask<>(body, null);
    Thread.Builder builder = this == VIRTUAL ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
    return new Task(builder.start(outcome), outcome);
  }

  List<Task> startEach(int count, IntConsumer body) {
    return IntStream.range(0, count).mapToObj(i -> start(() -> body.accept(i))).toList();
  }

  static void join(List<Task> tasks) {
    tasks.forEach(Threads::join);
  }

  static void join(Task task) {
    try {
      task.outcome().get(PATIENCE_NANOS, TimeUnit.NANOSECONDS);
    } catch (ExecutionException | InterruptedException | TimeoutException failure) {
      throw new AssertionError(
          "a thread failed or hung: " + Arrays.toString(task.thread().getStackTrace()), failure);
    }
  }

  /** Waits for something without calling any engine. */
  static void until(String what, BooleanSupplier test) {
    long started = System.nanoTime();
    while (!test.getAsBoolean()) {
      assertThat(System.nanoTime() - started).as("time until " + what).isLessThan(PATIENCE_NANOS);
      LockSupport.parkNanos(100_000);
    }
  }
}

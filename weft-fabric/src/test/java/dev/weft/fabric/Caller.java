package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.until;

import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The kinds of thread that may call an endpoint. */
enum Caller {
  PLATFORM,
  VIRTUAL;

  /** What a thread does. */
  interface Body {
    void run() throws Exception;
  }

  /** A thread, and how it ended. */
  record Call(Thread thread, Future<?> outcome) {
    /** Returns once the thread is parked, or has ended. */
    Call asleep() {
      until("a thread sleeps", () -> thread.getState() != Thread.State.RUNNABLE);
      return this;
    }

    void join() {
      try {
        outcome.get(2 * PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
      } catch (ExecutionException | InterruptedException | TimeoutException failure) {
        throw new AssertionError(
            "a thread failed or hung: " + Arrays.toString(thread.getStackTrace()), failure);
      }
    }
  }

  static Caller inTurn(int number) {
    return number % 2 == 0 ? PLATFORM : VIRTUAL;
  }

  Call start(Body body) {
    FutureTask<Boolean> outcome =
        new FutureTask<>(
            () -> {
              body.run();
              return true;
            });
    Thread.Builder builder = this == VIRTUAL ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
    return new Call(builder.start(outcome), outcome);
  }
}

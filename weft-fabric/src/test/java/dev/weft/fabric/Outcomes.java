package dev.weft.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.fabric.FabricException.Reason;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Waits for the ends of things, with a deadline, and checks them. */
final class Outcomes {
  /** Anything that takes this long has hung. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  /** For a wait that is meant to run out. */
  static final Duration BRIEFLY = Duration.ofMillis(10);

  private Outcomes() {}

  static void finish(Request... requests) {
    finish(List.of(requests));
  }

  static void finish(List<Request> requests) {
    requests.forEach(request -> request.await(PATIENCE));
  }

  static AbstractThrowableAssert<?, FabricException> assertFails(Reason reason, Request request) {
    return assertFails(reason, () -> request.await(PATIENCE));
  }

  static AbstractThrowableAssert<?, FabricException> assertFails(
      Reason reason, ThrowingCallable call) {
    FabricException failure = catchThrowableOfType(FabricException.class, call);
    assertThat(failure).as("a failure as " + reason).isNotNull();
    assertThat(failure.reason()).as(failure.getMessage()).isEqualTo(reason);
    return assertThat(failure);
  }

  /** Waits for something without calling any endpoint. */
  static void until(String what, BooleanSupplier test) {
    long started = System.nanoTime();
    while (!test.getAsBoolean()) {
      assertThat(System.nanoTime() - started)
          .as("time until " + what)
          .isLessThan(PATIENCE.toNanos());
      LockSupport.parkNanos(100_000);
    }
  }
}

package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/** A thread in a wait that has outlasted its spinning. It is used again for later waits. */
final class Waiter {
  @Nullable Thread thread;
  Condition condition = Condition.NEVER;

  /** Whether a timeout or an interrupt can end the wait. */
  boolean endsByItself;

  /** Tells this wait from every other of the endpoint. */
  long serial;

  long sinceNanos;

  /** Its place in the list of {@link Waiters}. */
  int index;
}

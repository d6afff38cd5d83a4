package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The threads that have begun to sleep in a wait. One that is still spinning pays nothing. */
final class Waiters {
  private final Platform platform;
  private final List<Waiter> current = new ArrayList<>();
  private final ArrayDeque<Waiter> spare = new ArrayDeque<>();

  /** How many waits have begun. */
  private long serials;

  Waiters(Platform platform) {
    this.platform = platform;
  }

  /** Lists the calling thread. */
  Waiter add(Condition condition, boolean endsByItself) {
    Waiter waiter = spare.isEmpty() ? new Waiter() : spare.removeLast();
    waiter.thread = Thread.currentThread();
    waiter.condition = condition;
    waiter.endsByItself = endsByItself;
    waiter.serial = ++serials;
    waiter.sinceNanos = platform.nanoTime();
    waiter.index = current.size();
    current.add(waiter);
    return waiter;
  }

  void remove(Waiter waiter) {
    Waiter last = current.getLast();
    last.index = waiter.index;
    current.set(waiter.index, last);
    current.removeLast();
    waiter.thread = null;
    waiter.condition = Condition.NEVER;
    spare.addLast(waiter);
  }

  List<Waiter> all() {
    return current;
  }

  /** Grows whenever a wait begins or ends. */
  long changes() {
    return 2 * serials - current.size();
  }
}

package dev.weft.fabric.engine;

import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.function.BooleanSupplier;

/** The threads that wait for something other than an operation. */
final class Watchers {
  private final Sleepers sleepers;
  private final SequencedSet<Thread> threads = new LinkedHashSet<>();

  Watchers(Sleepers sleepers) {
    this.sleepers = sleepers;
  }

  /** A condition that whoever makes the test true must follow with a wake-up. */
  Condition until(BooleanSupplier test) {
    return new Condition() {
      @Override
      boolean isMet() {
        return test.getAsBoolean();
      }

      @Override
      void watch(Thread thread) {
        threads.add(thread);
      }

      @Override
      void unwatch(Thread thread) {
        threads.remove(thread);
      }
    };
  }

  void wakeOne() {
    if (!threads.isEmpty()) {
      sleepers.wake(threads.removeFirst());
    }
  }

  void wakeAll() {
    while (!threads.isEmpty()) {
      wakeOne();
    }
  }
}

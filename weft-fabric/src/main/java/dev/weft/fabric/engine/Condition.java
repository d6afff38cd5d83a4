package dev.weft.fabric.engine;

/** What a thread waits for. */
abstract class Condition {
  /** For progress that has no end in view. */
  static final Condition NEVER =
      new Condition() {
        @Override
        boolean isMet() {
          return false;
        }
      };

  abstract boolean isMet();

  /** Arranges for the thread to be woken when this is met. If not, it must wait with a timeout. */
  void watch(Thread thread) {}

  void unwatch(Thread thread) {}

  /** Met when one of the operations is done. */
  static final class AnyOf extends Condition {
    private final Operation[] operations;

    AnyOf(Operation[] operations) {
      this.operations = operations;
    }

    @Override
    boolean isMet() {
      for (Operation operation : operations) {
        if (operation.isDone()) {
          return true;
        }
      }
      return false;
    }

    @Override
    void watch(Thread thread) {
      for (Operation operation : operations) {
        operation.watch(thread);
      }
    }

    @Override
    void unwatch(Thread thread) {
      for (Operation operation : operations) {
        operation.unwatch(thread);
      }
    }
  }
}

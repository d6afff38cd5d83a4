package dev.weft.fabric.engine;

import java.util.List;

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

  /** The operations on which alone it depends, or none if it is not of that kind. */
  List<Operation> operations() {
    return List.of();
  }

  /** Met when some of the operations are done. */
  abstract static class OfSeveral extends Condition {
    final Operation[] operations;

    OfSeveral(Operation[] operations) {
      this.operations = operations;
    }

    @Override
    List<Operation> operations() {
      return List.of(operations);
    }
  }

  /** Met when all of the operations are done. */
  static final class AllOf extends OfSeveral {
    /** Those before this one have been seen to be done. */
    private int next;

    private Operation watched;

    AllOf(Operation[] operations) {
      super(operations);
      watched = operations[0];
    }

    @Override
    boolean isMet() {
      while (next < operations.length && operations[next].isDone()) {
        next++;
      }
      return next == operations.length;
    }

    @Override
    void watch(Thread thread) {
      watched = operations[next];
      watched.watch(thread);
    }

    @Override
    void unwatch(Thread thread) {
      watched.unwatch(thread);
    }

    @Override
    List<Operation> operations() {
      return List.of(operations).subList(next, operations.length);
    }
  }

  /** Met when one of the operations is done. */
  static final class AnyOf extends OfSeveral {
    AnyOf(Operation[] operations) {
      super(operations);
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

package dev.weft.fabric.engine;

/** What every call passes through: the lock, and whether the endpoint is still open. */
final class Gate {
  private final long self;
  private final EngineLock lock;
  private final Sleepers sleepers;
  private final Waiting waiting;
  private boolean open = true;

  Gate(long self, EngineLock lock, Sleepers sleepers, Waiting waiting) {
    this.self = self;
    this.lock = lock;
    this.sleepers = sleepers;
    this.waiting = waiting;
  }

  void enter() {
    lock.lock();
    sleepers.activity++;
  }

  void leave() {
    try {
      waiting.rearm();
    } finally {
      lock.unlock();
    }
  }

  boolean isOpen() {
    return open;
  }

  void shut() {
    open = false;
  }

  /** Takes an operation over, or fails it and returns false if the endpoint is closing. */
  boolean begin(Operation operation, int role, long peer, long tag, int flags) {
    operation.begin(role, peer, tag, flags);
    if (!open) {
      operation.fail(Failure.of(Failure.Kind.CLOSED, self));
      sleepers.complete(operation);
    }
    return open;
  }
}

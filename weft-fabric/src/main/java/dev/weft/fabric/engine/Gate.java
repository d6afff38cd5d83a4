package dev.weft.fabric.engine;

/** What every call passes through: the lock, and whether the endpoint is still open. */
final class Gate {
  private final long self;
  private final EngineLock lock;
  private final Sleepers sleepers;
  private final Protocol protocol;
  private final Waiting waiting;
  private boolean open = true;

  Gate(long self, EngineLock lock, Protocol protocol, Waiting waiting) {
    this.protocol = protocol;
    this.self = self;
    this.lock = lock;
    this.sleepers = protocol.sleepers;
    this.waiting = waiting;
  }

  void enter() {
    lock.lock();
    sleepers.activity++;
  }

  /** For a caller that is not the application, so that the background thread stays asleep. */
  void enterQuietly() {
    lock.lock();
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

  /**
   * Takes an operation over, or fails it and returns false if the endpoint is closing or broken.
   */
  boolean begin(Operation operation, int role, long peer, long tag, int flags) {
    operation.begin(role, peer, tag, flags);
    Failure refusal = open ? protocol.broken : Failure.of(Failure.Kind.CLOSED, self);
    if (refusal != null) {
      operation.fail(refusal);
      sleepers.complete(operation);
    }
    return refusal == null;
  }
}

package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/** What every call passes through: the lock, and whether the endpoint is still open. */
final class Gate {
  private final long self;
  private final EngineLock lock;
  private final Sleepers sleepers;
  private final Protocol protocol;
  private final Waiting waiting;
  private boolean open = true;

  /** Null unless some traffic has been called off. */
  private @Nullable Embargo embargo;

  /** Whether it is open and has no embargo, which is all that the hot path asks. */
  private boolean isClear = true;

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
    isClear = false;
  }

  void impose(Embargo embargo) {
    this.embargo = embargo;
    isClear = false;
  }

  boolean hasEmbargo() {
    return embargo != null;
  }

  /** Whether a tagged send or receive may go ahead. */
  boolean admits(int role, long peer, long tag) {
    return isClear || refusal(role, peer, tag, 0) == null;
  }

  /**
   * Takes an operation over, or fails it and returns false if the endpoint is closing or broken, or
   * the operation is under an embargo.
   */
  boolean begin(Operation operation, int role, long peer, long tag, int flags) {
    operation.begin(role, peer, tag, flags);
    return passes(operation, isClear ? protocol.broken : refusal(role, peer, tag, flags));
  }

  /** The same after a poll, whose news cannot reach an operation that is in no queue yet. */
  boolean passesAgain(Operation operation) {
    return passes(
        operation, refusal(operation.role, operation.peer, operation.tag, operation.flags));
  }

  /** The same for a receive whose message has been claimed. Its sender cannot take that back. */
  boolean beginMatched(Operation receive, long source, long tag, int flags) {
    receive.begin(Operation.RECEIVE, source, tag, flags);
    return passes(receive, end());
  }

  private @Nullable Failure end() {
    return open ? protocol.broken : Failure.of(Failure.Kind.CLOSED, self);
  }

  private @Nullable Failure refusal(int role, long peer, long tag, int flags) {
    Failure end = end();
    if (end != null || embargo == null || (flags & Engine.STANDING) != 0) {
      return end;
    }
    return switch (role) {
      case Operation.SEND -> embargo.onSending(peer, tag);
      case Operation.RECEIVE, Operation.PEEK, Operation.CLAIM -> embargo.onReceiving(tag);
      default -> null;
    };
  }

  private boolean passes(Operation operation, @Nullable Failure refusal) {
    if (refusal != null) {
      operation.fail(refusal);
      sleepers.complete(operation);
    }
    return refusal == null;
  }
}

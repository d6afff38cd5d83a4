package dev.weft.fabric.engine;

import java.lang.foreign.MemorySegment;

/** The engine's calls for remote access. Any thread may make them. */
public final class OneSided {
  /** Nothing wakes a follower when a loan ends, so it looks this often. */
  private static final long RECHECK_NANOS = 2_000_000;

  private final Gate gate;
  private final Contacts contacts;
  private final Protocol protocol;
  private final Waiting waiting;

  OneSided(Gate gate, Contacts contacts, Protocol protocol, Waiting waiting) {
    this.waiting = waiting;
    this.gate = gate;
    this.contacts = contacts;
    this.protocol = protocol;
  }

  /** Opens memory, which no arena may confine, to peers that know the key that this returns. */
  public long register(MemorySegment memory) {
    gate.enter();
    try {
      return protocol.regions.add(memory);
    } finally {
      gate.leave();
    }
  }

  /** Once this has returned, no peer touches the memory. It waits for what has been lent. */
  public void deregister(long key) {
    gate.enter();
    try {
      protocol.regions.remove(key);
      Condition isBack =
          new Condition() {
            @Override
            boolean isMet() {
              return !protocol.loans.isLent(key);
            }
          };
      while (!isBack.isMet() && !waiting.isStopping()) {
        waiting.await(isBack, RECHECK_NANOS);
      }
    } finally {
      gate.leave();
    }
  }

  /**
   * Starts an access. A put or a get moves all of the operation's buffer, and the others need it
   * empty. An atomic's old value comes back as the operation's signature.
   */
  public void start(Operation operation, long target, Access access) {
    gate.enter();
    try {
      if (gate.begin(operation, Operation.ACCESS, target, 0, 0)) {
        operation.access = access;
        operation.length = operation.buffer.length();
        operation.moved = 0;
        protocol.sender.start(contacts.open(target), operation);
      }
    } finally {
      gate.leave();
    }
  }
}

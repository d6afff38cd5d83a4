package dev.weft.fabric.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The engine's calls for event loops. Any thread may make them. A wait ends early if its thread is
 * interrupted or the endpoint has closed.
 */
public final class Events {
  private final Gate gate;
  private final Waiting waiting;
  private final Sleepers sleepers;
  private final News news;
  private final Peers peers;

  Events(Gate gate, Waiting waiting, Protocol protocol) {
    this.gate = gate;
    this.waiting = waiting;
    this.sleepers = protocol.sleepers;
    this.news = sleepers.news;
    this.peers = protocol.peers;
  }

  /** Returns whether the operation is done. */
  public boolean await(Operation operation, long timeoutNanos) {
    if (operation.isDone()) {
      return true;
    }
    gate.enter();
    try {
      return waiting.awaitInterruptibly(operation, timeoutNanos);
    } finally {
      gate.leave();
    }
  }

  public Completions newQueue() {
    return new Completions(sleepers);
  }

  /** Adds an entry to a queue when the operation is done, which may be now. */
  public void report(Operation operation, Completions queue, Object entry) {
    gate.enter();
    try {
      if (operation.isMet()) {
        queue.add(entry);
        news.happened();
      } else {
        operation.queue = queue;
        operation.entry = entry;
      }
    } finally {
      gate.leave();
    }
  }

  /** The oldest entry, or null if the wait ended without one. */
  public @Nullable Object take(Completions queue, long timeoutNanos) {
    gate.enter();
    try {
      if (!waiting.awaitInterruptibly(queue.nonEmpty, timeoutNanos)) {
        return null;
      }
      // A loop that takes one entry a turn must come round again.
      news.happened();
      return queue.entries.removeFirst();
    } finally {
      gate.leave();
    }
  }

  /** Has the bell rung at the next news, unless there is some already: then returns false. */
  public boolean arm(Bell bell) {
    gate.enter();
    try {
      waiting.awaitInterruptibly(Condition.NEVER, 0);
      if (news.take(bell)) {
        return false;
      }
      news.arm(bell);
      waiting.findPoller();
      return true;
    } finally {
      gate.leave();
    }
  }

  /** Returns whether there has been news since the bell's last attempt, or was in time. */
  public boolean await(Bell bell, BooleanSupplier isClosed, long timeoutNanos) {
    gate.enter();
    try {
      if (news.take(bell)) {
        return true;
      }
      long seen = bell.seen;
      waiting.awaitInterruptibly(
          news.ofAnything.until(
              () -> bell.seen != seen || news.has(bell) || isClosed.getAsBoolean()),
          timeoutNanos);
      return news.take(bell) || bell.seen != seen;
    } finally {
      gate.leave();
    }
  }

  /** Rings every armed bell and ends every wait for news, as if there were some. */
  public void stir() {
    gate.enter();
    try {
      news.happened();
    } finally {
      gate.leave();
    }
  }

  /** Whether the endpoint still takes operations. */
  public boolean isOpen() {
    gate.enter();
    try {
      return gate.isOpen();
    } finally {
      gate.leave();
    }
  }

  /** Whether the endpoint has closed, so that there will be no more news. */
  public boolean haveEnded() {
    gate.enter();
    try {
      return waiting.isStopping();
    } finally {
      gate.leave();
    }
  }

  /** Why a peer will never be heard from again, if so. */
  public @Nullable Failure failureOf(long peer) {
    gate.enter();
    try {
      return peers.get(peer).gone;
    } finally {
      gate.leave();
    }
  }

  /** The way to a peer in words, or nothing before the first contact. */
  public String routeTo(long id) {
    gate.enter();
    try {
      Peer peer = peers.get(id);
      return peer.link == null ? peer.route : peer.link.route();
    } finally {
      gate.leave();
    }
  }

  /**
   * Calls a transport, under the lock, until it gives a result. It is asked again whenever a peer
   * comes or goes or an attempt to connect ends, and never once the endpoint is closing.
   *
   * @return null if the wait ended without a result
   */
  public <T> @Nullable T awaitContact(Supplier<@Nullable T> call, long timeoutNanos) {
    List<T> found = new ArrayList<>(1);
    BooleanSupplier settled =
        () -> {
          T result = found.isEmpty() && gate.isOpen() ? call.get() : null;
          if (result != null) {
            found.add(result);
            news.ofContact();
          }
          return !found.isEmpty() || !gate.isOpen();
        };
    gate.enter();
    try {
      waiting.awaitInterruptibly(news.ofContacts.until(settled), timeoutNanos);
      return found.isEmpty() ? null : found.getFirst();
    } finally {
      gate.leave();
    }
  }
}

package dev.weft.fabric;

import dev.weft.fabric.engine.Completions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Requests that have ended, oldest first, as {@link Request#reportTo} sends them here. One that
 * failed is an entry like any other, with a {@link Request#failure}. Each goes to one taker.
 */
public final class CompletionQueue {
  final Endpoint endpoint;
  final Completions entries;

  CompletionQueue(Endpoint endpoint) {
    this.endpoint = endpoint;
    this.entries = endpoint.engine.events().newQueue();
  }

  /** The next request, or null if there is none now. Allocates nothing. */
  public @Nullable Request poll() {
    return take(0);
  }

  /**
   * The next request, or null if there was none in time.
   *
   * @throws FabricException if it would have to wait, but the thread is interrupted or the endpoint
   *     has closed
   */
  public @Nullable Request poll(Duration timeout) {
    long timeoutNanos = Arguments.nanos(timeout);
    Request next = take(timeoutNanos);
    if (next == null && timeoutNanos > 0) {
      endpoint.checkNotInterrupted(() -> "poll of a completion queue", timeoutNanos);
      if (endpoint.engine.events().haveEnded() && (next = take(0)) == null) {
        throw endpoint.closed("poll of a completion queue");
      }
    }
    return next;
  }

  private @Nullable Request take(long timeoutNanos) {
    return endpoint.engine.events().take(entries, timeoutNanos) instanceof Request request
        ? request.takenFromQueue()
        : null;
  }
}

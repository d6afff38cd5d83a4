package dev.weft.fabric;

import dev.weft.fabric.FabricException.Reason;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.PeerId;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has been started. It ends exactly once, in success or with a {@link #failure}.
 * Until then its memory belongs to the endpoint, which keeps it reachable.
 */
public final class Request {
  private final Endpoint endpoint;
  private final Operation operation;
  private final Job job;
  private final AtomicReference<@Nullable CompletionQueue> queue = new AtomicReference<>();
  private volatile @Nullable Object attachment;

  /** Whether its queue has yet to give it out. */
  private final AtomicBoolean unreported = new AtomicBoolean();

  Request(Endpoint endpoint, Operation operation, Job job) {
    this.endpoint = endpoint;
    this.operation = operation;
    this.job = job;
  }

  Request start() {
    job.start(endpoint.engine, operation);
    return this;
  }

  /**
   * Waits until the request has ended, and returns it.
   *
   * @throws FabricException if it failed, or the thread is interrupted
   */
  public Request await() {
    return await(Platform.FOREVER);
  }

  /**
   * Waits for at most this long, and returns the request.
   *
   * @throws FabricException if it failed. After {@link Reason#TIMED_OUT} or {@link
   *     Reason#INTERRUPTED} it is still under way: wait again, or cancel it and wait.
   */
  public Request await(Duration timeout) {
    return await(Arguments.nanos(timeout));
  }

  private Request await(long timeoutNanos) {
    if (!endpoint.engine.events().await(operation, timeoutNanos)) {
      throw endpoint.gaveUp(toString(), job.peer(), timeoutNanos);
    }
    FabricException failure = error();
    if (failure != null) {
      throw failure;
    }
    return this;
  }

  /** Whether the request has ended, in any way. Does the work that needs no waiting. */
  public boolean isDone() {
    if (!operation.isDone()) {
      endpoint.engine.poll();
    }
    return operation.isDone();
  }

  /** Why the request failed. Empty if it succeeded or is under way. */
  public Optional<FabricException> failure() {
    return operation.isDone() ? Optional.ofNullable(error()) : Optional.empty();
  }

  private @Nullable FabricException error() {
    if (operation.failure() != null) {
      return FabricException.of(endpoint, toString(), operation.failure());
    }
    if (operation.isCancelled()) {
      return new FabricException(Reason.CANCELLED, job.peer(), this + ": cancelled");
    }
    if (operation.length() > operation.buffer().length()) {
      return new FabricException(
          Reason.TRUNCATED,
          peer(),
          String.format(
              Locale.ROOT,
              "%s: %s sent %,d bytes, but the buffer holds %,d",
              this,
              peer(),
              operation.length(),
              operation.buffer().length()));
    }
    return null;
  }

  /**
   * Withdraws the request, unless it has matched or left. It then fails as {@link
   * Reason#CANCELLED}, and otherwise ends as it would have. Either way, wait for it.
   */
  public void cancel() {
    endpoint.engine.cancel(operation);
  }

  /**
   * The other side.
   *
   * @throws IllegalStateException for a receive from any peer that has not got a message
   */
  public Peer peer() {
    Peer named = job.peer();
    if (named == null && ended().peer() == PeerId.ANY) {
      throw new IllegalStateException(this + " has ended without a message");
    }
    return named != null ? named : new Peer(endpoint, operation.peer());
  }

  /** The tag of the message that was sent or received, or 0 if it had none. */
  public long tag() {
    return ended().tag();
  }

  /** How many bytes there were to send, put or get. For a receive, all that the message had. */
  public long length() {
    return ended().length();
  }

  /** What the memory held before an atomic. */
  public long value() {
    if (!(job instanceof Job.Remote remote && remote.access().isAtomic())) {
      throw new IllegalStateException(this + " has no value, since it is not an atomic");
    }
    ended();
    return await(0).operation.signature();
  }

  private Operation ended() {
    if (!operation.isDone()) {
      throw new IllegalStateException(this + " is still under way");
    }
    return operation;
  }

  /** Keeps an object of the caller's with the request, and returns the request. */
  public Request attach(@Nullable Object attachment) {
    this.attachment = attachment;
    return this;
  }

  /** What was last given to {@link #attach}. */
  public @Nullable Object attachment() {
    return attachment;
  }

  /** Has the request join a queue when it ends, or now if it has, and returns it. Once only. */
  public Request reportTo(CompletionQueue target) {
    if (!Objects.requireNonNull(target, "queue").endpoint.equals(endpoint)) {
      throw new IllegalArgumentException(
          "the queue belongs to " + target.endpoint + ", not to " + endpoint);
    }
    if (!queue.compareAndSet(null, target)) {
      throw new IllegalStateException(this + " reports to a queue already");
    }
    return report(target);
  }

  private Request report(CompletionQueue target) {
    unreported.set(true);
    endpoint.engine.events().report(operation, target.entries, this);
    return this;
  }

  Request takenFromQueue() {
    unreported.set(false);
    return this;
  }

  /**
   * Does the same again, with the same memory and queue, and returns the request. This spares the
   * allocation of a new one. The request must have ended and left its queue, and no other thread
   * may be using it.
   */
  public Request restart() {
    if (job instanceof Job.ReceiveClaimed) {
      throw new IllegalStateException("a claimed message can be received once only");
    }
    ended();
    if (unreported.get()) {
      throw new IllegalStateException(this + " is still in its queue");
    }
    start();
    CompletionQueue target = queue.get();
    return target == null ? this : report(target);
  }

  /**
   * A future of this request. What depends on it runs on a virtual thread, and may call anything.
   * Cancelling the future does not cancel the request.
   */
  public CompletableFuture<Request> toFuture() {
    CompletableFuture<Request> future = new CompletableFuture<>();
    Runnable wait =
        () -> {
          try {
            future.complete(await());
          } catch (RuntimeException | Error failure) {
            future.completeExceptionally(failure);
          }
        };
    if (operation.isDone()) {
      wait.run();
    } else {
      endpoint.startTask("weft-future", wait);
    }
    return future;
  }

  /** What the request does, in words. */
  @Override
  public String toString() {
    return job.describe(operation.buffer().length());
  }
}

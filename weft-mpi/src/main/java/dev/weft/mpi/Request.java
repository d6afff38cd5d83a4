package dev.weft.mpi;

import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.core.Transfers;
import dev.weft.mpi.error.Errors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A send, a receive or other work that is under way. It makes progress in the background, and keeps
 * its data reachable.
 *
 * <p>A request is <em>active</em> until a wait or a test has reported it complete. The methods that
 * pick among requests pass over the others, so a loop meets each once:
 *
 * {@snippet :
 * for (OptionalInt next; (next = Request.awaitAny(requests)).isPresent(); ) {
 *   use(next.getAsInt(), requests.get(next.getAsInt()).await());
 * }
 * }
 *
 * <p>Waiting again gives the same status, or throws the same error.
 */
public sealed class Request permits ObjectRequest, PersistentRequest {
  final Transfer transfer;

  Request(Transfer transfer) {
    this.transfer = transfer;
  }

  /** Whether the request has been started, and no wait or test has reported it complete yet. */
  public final boolean isActive() {
    return transfer.isActive();
  }

  /** Waits until the request is complete. */
  public final Status await() {
    transfer.await(Long.MAX_VALUE);
    return collect();
  }

  /** Waits for at most this long. If the result is empty, the request is still under way. */
  public final Optional<Status> await(Duration timeout) {
    if (timeout == null) {
      throw transfer.context().local().errors().isNull(ErrorClass.ARGUMENT, "a timeout");
    }
    long nanos = Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    return transfer.await(nanos) ? Optional.of(collect()) : Optional.empty();
  }

  /** The status, if the request is complete. Does not wait. */
  public final Optional<Status> test() {
    return transfer.test() ? Optional.of(collect()) : Optional.empty();
  }

  /**
   * Withdraws a send or a receive, unless its message has been matched or has left. Wait for the
   * request as usual; {@link Status#isCancelled} tells which happened.
   */
  public final void cancel() {
    transfer.cancel();
  }

  /**
   * A future that does the waiting. What depends on it runs on a virtual thread, and may call Weft.
   * Cancelling the future does not cancel the request.
   */
  public CompletableFuture<Status> toFuture() {
    CompletableFuture<Status> future = new CompletableFuture<>();
    Runnable wait =
        () -> {
          try {
            future.complete(await());
          } catch (RuntimeException | Error failure) {
            future.completeExceptionally(failure);
          }
        };
    if (transfer.isDone()) {
      wait.run();
    } else {
      transfer.excuse();
      transfer.context().local().startTask("weft-future", wait);
    }
    return future;
  }

  /** Waits for all the requests, and gives their statuses in order. */
  public static List<Status> awaitAll(Request... requests) {
    return awaitAll(listOf(requests));
  }

  /** Waits for all the requests, even if some fail, and gives their statuses in order. */
  public static List<Status> awaitAll(List<? extends Request> requests) {
    Transfer[] transfers = transfers(requests);
    Transfers.awaitAll(transfers);
    return collectAll(transfers);
  }

  /** The statuses in order, if all the requests are complete. Otherwise all stay active. */
  public static Optional<List<Status>> testAll(List<? extends Request> requests) {
    Transfer[] transfers = transfers(requests);
    return Transfers.testAll(transfers) ? Optional.of(collectAll(transfers)) : Optional.empty();
  }

  /** Waits for one active request, and gives its index. Empty if none is active. */
  public static OptionalInt awaitAny(Request... requests) {
    return awaitAny(listOf(requests));
  }

  /** Waits for one active request, and gives its index. Empty if none is active. */
  public static OptionalInt awaitAny(List<? extends Request> requests) {
    return first(collectSome(requests, /* wait= */ true, 1));
  }

  /** The index of one active request that is complete, if there is one. */
  public static OptionalInt testAny(List<? extends Request> requests) {
    return first(collectSome(requests, /* wait= */ false, 1));
  }

  /** Waits for one active request, and gives the indexes of all that are complete. */
  public static int[] awaitSome(List<? extends Request> requests) {
    return collectSome(requests, /* wait= */ true, Integer.MAX_VALUE);
  }

  /** The indexes of the active requests that are complete. */
  public static int[] testSome(List<? extends Request> requests) {
    return collectSome(requests, /* wait= */ false, Integer.MAX_VALUE);
  }

  private Status collect() {
    return transfer.collect(Status.FACTORY);
  }

  private static List<Status> collectAll(Transfer[] transfers) {
    List<Status> statuses = new ArrayList<>(transfers.length);
    RuntimeException firstFailure = null;
    for (Transfer transfer : transfers) {
      try {
        statuses.add(transfer.collect(Status.FACTORY));
      } catch (RuntimeException failure) {
        if (firstFailure == null) {
          firstFailure = failure;
        } else if (!failure.equals(firstFailure)) {
          firstFailure.addSuppressed(failure);
        }
      }
    }
    if (firstFailure != null) {
      throw firstFailure;
    }
    return List.copyOf(statuses);
  }

  private static int[] collectSome(List<? extends Request> requests, boolean wait, int most) {
    return Transfers.collectSome(transfers(requests), wait, most);
  }

  private static OptionalInt first(int[] indexes) {
    return indexes.length == 0 ? OptionalInt.empty() : OptionalInt.of(indexes[0]);
  }

  static <R extends Request> List<R> listOf(R @Nullable [] requests) {
    if (requests == null) {
      throw Errors.outsideSession().isNull(ErrorClass.REQUEST, "requests");
    }
    return Arrays.asList(requests);
  }

  static Transfer[] transfers(@Nullable List<? extends Request> requests) {
    if (requests == null) {
      throw Errors.outsideSession().isNull(ErrorClass.REQUEST, "requests");
    }
    Transfer[] transfers = new Transfer[requests.size()];
    int index = 0;
    for (Request request : requests) {
      if (request == null) {
        throw Errors.outsideSession().isNull(ErrorClass.REQUEST, "a request at index " + index);
      }
      transfers[index++] = request.transfer;
    }
    return transfers;
  }
}

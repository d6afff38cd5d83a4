package dev.weft.mpi;

import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.core.Transfers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An operation whose arguments are checked once, and that is started as often as needed. */
public final class PersistentRequest extends Request implements AutoCloseable {
  private volatile boolean closed;

  /** The one future that waits for the current start, if any was asked for. */
  private volatile @Nullable CompletableFuture<Status> future;

  PersistentRequest(Transfer transfer) {
    super(transfer);
  }

  /** Starts the operation. Its last start must have been reported complete by a wait or a test. */
  public void start() {
    checkStartable();
    CompletableFuture<Status> last = future;
    if (last != null) {
      // It is about to finish, and must not take the next start for its own.
      last.handle((status, failure) -> true).join();
      future = null;
    }
    transfer.start();
  }

  /** Starts the requests in order. If one of them cannot be started, none is. */
  public static void startAll(PersistentRequest... requests) {
    startAll(listOf(requests));
  }

  /** Starts the requests in order. If one of them cannot be started, none is. */
  public static void startAll(List<PersistentRequest> requests) {
    Transfers.checkDistinct(transfers(requests));
    for (PersistentRequest request : requests) {
      request.checkStartable();
    }
    for (PersistentRequest request : requests) {
      request.start();
    }
  }

  @Override
  public synchronized CompletableFuture<Status> toFuture() {
    CompletableFuture<Status> current = future;
    if (current == null) {
      current = super.toFuture();
      future = current;
    }
    return current.copy();
  }

  /** Refuses further starts. One that is under way goes on, and can still be waited for. */
  @Override
  public void close() {
    closed = true;
    transfer.excuse();
  }

  private void checkStartable() {
    if (closed) {
      throw transfer
          .context()
          .local()
          .errors()
          .of(ErrorClass.REQUEST, "was given a request that has been closed");
    }
    transfer.checkStartable();
  }
}

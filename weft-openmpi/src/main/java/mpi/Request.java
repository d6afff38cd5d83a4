package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.core.Transfers;
import dev.weft.mpi.error.Face;
import org.jspecify.annotations.Nullable;

/** An operation that is under way. Once reported complete it is null, unless it is persistent. */
@Face
public class Request implements Freeable {
  /** Whose error handler applies. */
  private final @Nullable Handler handler;

  private @Nullable Transfer transfer;

  Request(@Nullable Handler handler, @Nullable Transfer transfer) {
    this.handler = handler;
    this.transfer = transfer;
  }

  /** Whether this is the null request, as it is once it has been freed. */
  public final boolean isNull() {
    return transfer == null;
  }

  /** Gives the handle up, if it is not null already. An operation that is under way goes on. */
  @Override
  public void free() throws MPIException {
    Transfer active = active();
    if (active != null) {
      active.excuse();
    }
    transfer = null;
  }

  /**
   * Withdraws the operation if it still can. Wait for it afterwards: its status says whether it
   * did.
   */
  public final void cancel() throws MPIException {
    required().cancel();
  }

  /** Waits until the operation is complete. */
  public final void waitFor() throws MPIException {
    Transfer active = active();
    if (active != null) {
      active.await(Long.MAX_VALUE);
      checkDone(active);
      retire(active);
    }
  }

  /** Waits until the operation is complete, and returns its status. */
  public final Status waitStatus() throws MPIException {
    Transfer active = active();
    if (active != null) {
      active.await(Long.MAX_VALUE);
    }
    return collect();
  }

  /** Whether the operation is complete. It does not wait. */
  public final boolean test() throws MPIException {
    return testStatus() != null;
  }

  /** The status, or null if the request is not complete. */
  public final @Nullable Status testStatus() throws MPIException {
    Transfer active = active();
    return active == null || active.test() ? collect() : null;
  }

  /** Like {@link #testStatus}, but leaves the request as it is. */
  public final @Nullable Status getStatus() throws MPIException {
    Transfer active = active();
    if (active == null) {
      return Status.empty();
    }
    if (!active.test()) {
      return null;
    }
    Status status = status(active);
    // The program has seen it complete, and may use its buffer.
    active.excuse();
    return status;
  }

  /** Waits until all the requests are complete. */
  public static void waitAll(Request[] requests) throws MPIException {
    Transfers.awaitAll(transfers(requests));
    for (Request request : requests) {
      if (request != null) {
        request.waitFor();
      }
    }
  }

  /** Waits until all the requests are complete, and returns their statuses in order. */
  public static Status[] waitAllStatus(Request[] requests) throws MPIException {
    Transfers.awaitAll(transfers(requests));
    return collectAll(requests);
  }

  /** Whether all the requests are complete. It does not wait. */
  public static boolean testAll(Request[] requests) throws MPIException {
    return testAllStatus(requests) != null;
  }

  /** The statuses, or null if some request is not complete. */
  public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
    return Transfers.testAll(transfers(requests)) ? collectAll(requests) : null;
  }

  /** The index of a request that is complete, or {@code MPI.UNDEFINED} if none is active. */
  public static int waitAny(Request[] requests) throws MPIException {
    return waitAnyStatus(requests).getIndex();
  }

  /**
   * Waits for one request. The status has its index, or {@code MPI.UNDEFINED} if none is active.
   */
  public static Status waitAnyStatus(Request[] requests) throws MPIException {
    Status[] done = collectSome(requests, /* wait= */ true, 1);
    return done == null || done.length == 0 ? Status.empty().at(MPI.UNDEFINED) : done[0];
  }

  /** The index of a request that is complete, or {@code MPI.UNDEFINED} if there is none. */
  public static int testAny(Request[] requests) throws MPIException {
    Status status = testAnyStatus(requests);
    return status == null ? MPI.UNDEFINED : status.getIndex();
  }

  /** Null if some request is active and none is complete. */
  public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
    Status[] done = collectSome(requests, /* wait= */ false, 1);
    if (done == null) {
      return Status.empty().at(MPI.UNDEFINED);
    }
    return done.length == 0 ? null : done[0];
  }

  /** The indexes of the requests that are complete, or null if none is active. */
  public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
    return indexes(waitSomeStatus(requests));
  }

  /**
   * Waits for a request, and returns the statuses of all that are complete, or null if none is
   * active.
   */
  public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
    return collectSome(requests, /* wait= */ true, Integer.MAX_VALUE);
  }

  /** The indexes of the requests that are complete, or null if none is active. */
  public static int @Nullable [] testSome(Request[] requests) throws MPIException {
    return indexes(testSomeStatus(requests));
  }

  /** The statuses of the requests that are complete, or null if none is active. */
  public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
    return collectSome(requests, /* wait= */ false, Integer.MAX_VALUE);
  }

  /** Whether the request lives on once it is complete. */
  boolean isPersistent() {
    return false;
  }

  final Transfer required() {
    enter();
    if (transfer == null) {
      throw handle(
          Lifecycle.errors()
              .of(
                  ErrorClass.REQUEST,
                  "was given a request that is null: it has been freed or completed"));
    }
    return transfer;
  }

  final MPIException handle(MpiException failure) {
    return (handler == null ? Handler.ofWorld() : handler).handle(failure);
  }

  private @Nullable Transfer active() {
    enter();
    Transfer held = transfer;
    return held != null && held.isActive() ? held : null;
  }

  /** Comes before a transfer is read, which from then on is never put to another use. */
  private static void enter() {
    Lifecycle.running().callers().add();
  }

  /** The status of a request that is complete, null or inactive. */
  private Status collect() {
    Transfer active = active();
    if (active == null) {
      return Status.empty();
    }
    try {
      return status(active);
    } finally {
      retire(active);
    }
  }

  private Status status(Transfer done) {
    try {
      return done.status(Status.FACTORY);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }

  /** If the request has failed, retires it and raises its error. */
  private void checkDone(Transfer done) {
    try {
      done.collectIfFailed();
    } catch (MpiException failure) {
      retire(done);
      throw handle(failure);
    } catch (RuntimeException | Error fromUsersFunction) {
      retire(done);
      throw fromUsersFunction;
    }
  }

  private void retire(Transfer done) {
    if (isPersistent()) {
      done.deactivate();
    } else {
      transfer = null;
      done.discard();
    }
  }

  private static Status[] collectAll(Request[] requests) {
    Status[] statuses = new Status[requests.length];
    for (int i = 0; i < requests.length; i++) {
      statuses[i] = (requests[i] == null ? Status.empty() : requests[i].collect()).at(i);
    }
    return statuses;
  }

  /**
   * Null if no request is active. A failure is raised first, so a later call reports the others.
   */
  private static Status @Nullable [] collectSome(Request[] requests, boolean wait, int most) {
    @Nullable Transfer[] transfers = transfers(requests);
    if (!Transfers.anyActive(transfers)) {
      return null;
    }
    int[] done = Transfers.done(transfers, wait, most);
    for (int index : done) {
      requests[index].checkDone(requests[index].required());
    }
    Status[] statuses = new Status[done.length];
    for (int i = 0; i < done.length; i++) {
      statuses[i] = requests[done[i]].collect().at(done[i]);
    }
    return statuses;
  }

  private static int @Nullable [] indexes(Status @Nullable [] statuses) {
    if (statuses == null) {
      return null;
    }
    int[] indexes = new int[statuses.length];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = statuses[i].getIndex();
    }
    return indexes;
  }

  /** An element that is null counts as {@code MPI.REQUEST_NULL}. */
  static @Nullable Transfer[] transfers(Request @Nullable [] given) {
    enter();
    Request[] requests =
        Handler.ofWorld().required(given, ErrorClass.REQUEST, "an array of requests");
    @Nullable Transfer[] transfers = new Transfer[requests.length];
    for (int i = 0; i < requests.length; i++) {
      transfers[i] = requests[i] == null ? null : requests[i].transfer;
    }
    return transfers;
  }
}

package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.core.Transfers;
import dev.weft.mpi.error.Face;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A send or receive that is under way. It becomes null once a call has returned its status. In an
 * array, a request that is null, or Java's null, is passed over.
 */
@Face
public class Request {
  final AtomicReference<@Nullable MpjMessage> active;

  Request(@Nullable MpjMessage started) {
    active = new AtomicReference<>(started);
  }

  /** Waits until it is complete. For a request that is null, the status is empty. */
  public Status Wait() throws MPIException {
    MpjMessage message = active.get();
    if (message != null) {
      try {
        message.transfer().await(Long.MAX_VALUE);
      } catch (MpiException failure) {
        throw MpjJob.handle(failure);
      }
    }
    Status status = collect(message);
    return status == null ? Status.empty() : status;
  }

  /** As {@link #Wait}, but gives null if that would have to wait. */
  public @Nullable Status Test() throws MPIException {
    MpjMessage message = active.get();
    try {
      return message == null || message.transfer().test() ? Wait() : null;
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Whether there is nothing left to wait for. */
  public boolean Is_null() {
    return active.get() == null;
  }

  /** Withdraws it, unless it has matched. {@link Status#Test_cancelled} then tells which. */
  public void Cancel() throws MPIException {
    MpjMessage message = active.get();
    try {
      if (message != null) {
        message.transfer().cancel();
      }
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  /** Waits for all. The status of Java's null is null. */
  public static @Nullable Status[] Waitall(@Nullable Request[] requests) throws MPIException {
    try {
      Transfers.awaitAll(transfersOf(messagesOf(requests)));
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
    return Stream.of(requests).map(it -> it == null ? null : it.Wait()).toArray(Status[]::new);
  }

  /** As {@link #Waitall}, but gives null, and completes none, if that would have to wait. */
  public static @Nullable Status @Nullable [] Testall(@Nullable Request[] requests)
      throws MPIException {
    boolean areDone = MpjJob.guard(() -> Transfers.testAll(transfersOf(messagesOf(requests))));
    return areDone ? Waitall(requests) : null;
  }

  /** Waits for one. Its {@link Status#index} says which, and is undefined if all are null. */
  public static Status Waitany(@Nullable Request[] requests) throws MPIException {
    Status[] one = some(requests, /* wait= */ true, 1);
    return one.length == 0 ? Status.empty() : one[0];
  }

  /** Completes one that is done, or gives null. Its {@link Status#index} says which. */
  public static @Nullable Status Testany(@Nullable Request[] requests) throws MPIException {
    Status[] one = some(requests, /* wait= */ false, 1);
    return one.length == 0 ? null : one[0];
  }

  /** Waits until one is done, unless all are null, and then does as {@link #Testsome}. */
  public static Status[] Waitsome(@Nullable Request[] requests) throws MPIException {
    return some(requests, /* wait= */ true, Integer.MAX_VALUE);
  }

  /** Completes those that are done, and gives a status with its {@link Status#index} for each. */
  public static Status[] Testsome(@Nullable Request[] requests) throws MPIException {
    return some(requests, /* wait= */ false, Integer.MAX_VALUE);
  }

  private static Status[] some(@Nullable Request[] requests, boolean wait, int most) {
    List<Status> statuses = new ArrayList<>();
    int[] done;
    // Another thread may be picking among the same requests.
    do {
      @Nullable MpjMessage[] messages = messagesOf(requests);
      done = MpjJob.guard(() -> Transfers.done(transfersOf(messages), wait, most));
      for (int index : done) {
        Status status = Objects.requireNonNull(requests[index]).collect(messages[index]);
        if (status != null) {
          status.index = index;
          statuses.add(status);
        }
      }
    } while (statuses.isEmpty() && done.length > 0);
    return statuses.toArray(new Status[0]);
  }

  /** The status of a message that is done, or null if it is no longer this request's. */
  private @Nullable Status collect(@Nullable MpjMessage message) {
    try {
      return message != null && active.compareAndSet(message, null) ? message.finish() : null;
    } catch (MpiException failure) {
      throw MpjJob.handle(failure);
    }
  }

  private static @Nullable MpjMessage[] messagesOf(@Nullable Request[] requests) {
    @Nullable MpjMessage[] messages = new MpjMessage[MpjJob.required(requests, "requests").length];
    for (int i = 0; i < messages.length; i++) {
      Request request = requests[i];
      messages[i] = request == null ? null : request.active.get();
    }
    return messages;
  }

  private static @Nullable Transfer[] transfersOf(@Nullable MpjMessage[] messages) {
    @Nullable Transfer[] transfers = new Transfer[messages.length];
    for (int i = 0; i < transfers.length; i++) {
      MpjMessage message = messages[i];
      transfers[i] = message == null ? null : message.transfer();
    }
    return transfers;
  }
}

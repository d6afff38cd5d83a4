package dev.weft.mpi;

import dev.weft.mpi.core.ParcelReceive;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The receive of an object, under way. It may be waited for among any other requests. Those waits
 * say only that the message has come: an object that could not be sent, or cannot be decoded, makes
 * {@link #value} throw.
 *
 * @param <T> what the receiver takes the object for
 */
public final class ObjectRequest<T extends @Nullable Object> extends Request {
  private final ObjectMessaging objects;
  private final ParcelReceive receive;
  private @Nullable Received<T> received;

  ObjectRequest(ObjectMessaging objects, ParcelReceive receive) {
    super(receive.start());
    this.objects = objects;
    this.receive = receive;
  }

  /**
   * Waits until the request is complete, and returns the object: the same one at every call.
   *
   * @throws MpiException of class {@link ErrorClass#REQUEST} if the request was cancelled
   */
  public T value() {
    Status status = await();
    if (status.isCancelled()) {
      throw transfer
          .context()
          .local()
          .errors()
          .of(ErrorClass.REQUEST, "has no object, because the receive was cancelled");
    }
    synchronized (receive) {
      if (received == null) {
        received = objects.open(receive, status);
      }
      return Objects.requireNonNull(received).value();
    }
  }
}

package dev.weft.mpi.file;

import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Errand;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.type.TypeMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file's work that is under way at this rank. Collective calls take effect in the order in which
 * they were made, blocking or not, so that their messages need no numbers.
 */
final class Turns {
  private final Context context;
  private final Map<Object, Transfer> independent = new ConcurrentHashMap<>();

  /** Set while a thread is in a collective call. It also guards {@link #last}. */
  private final AtomicBoolean isTaken = new AtomicBoolean();

  private @Nullable Transfer last;

  Turns(Context context) {
    this.context = context;
  }

  /** Starts a request that needs no other rank. */
  Transfer start(TypeMap type, LongSupplier work) {
    Object key = new Object();
    Transfer request =
        Errand.of(
            context,
            type,
            _ -> {
              try {
                return work.getAsLong();
              } finally {
                independent.remove(key);
              }
            });
    independent.put(key, request);
    return request.start();
  }

  /** Waits for those requests. Their errors stay theirs. */
  void awaitIndependent() {
    independent.values().forEach(Turns::await);
  }

  /** Makes a collective call, within which the next two methods may be used. */
  <T extends @Nullable Object> T take(Supplier<T> call) {
    if (!isTaken.compareAndSet(false, true)) {
      throw Faults.of(
          ErrorClass.FILE, "was called while another thread is in a collective on the same file");
    }
    try {
      return call.get();
    } finally {
      isTaken.set(false);
    }
  }

  /** Waits for the collective requests that have been started. */
  void awaitEarlier() {
    await(last);
    last = null;
  }

  /** Starts a collective request. */
  Transfer startNext(TypeMap type, LongSupplier work) {
    // Emptied on use, or each request would keep all earlier ones and their buffers reachable.
    AtomicReference<@Nullable Transfer> before = new AtomicReference<>(last);
    Transfer request =
        Errand.of(
            context,
            type,
            _ -> {
              await(before.getAndSet(null));
              return work.getAsLong();
            });
    last = request.start();
    return request;
  }

  private static void await(@Nullable Transfer request) {
    if (request != null) {
      request.await(Platform.FOREVER);
    }
  }
}

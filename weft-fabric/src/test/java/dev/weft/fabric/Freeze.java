package dev.weft.fabric;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Holds an endpoint's lock until closed, so that to its peers it is like a stopped process. */
final class Freeze implements AutoCloseable {
  private final Semaphore thaw = new Semaphore(0);
  private final Caller.Call holder;

  Freeze(Endpoint endpoint) {
    Semaphore frozen = new Semaphore(0);
    Supplier<Boolean> hold =
        () -> {
          frozen.release();
          thaw.acquireUninterruptibly();
          return true;
        };
    holder = Caller.PLATFORM.start(() -> endpoint.engine.events().awaitContact(hold, 0));
    frozen.acquireUninterruptibly();
  }

  void thaw() {
    thaw.release();
    holder.join();
  }

  @Override
  public void close() {
    thaw();
  }
}

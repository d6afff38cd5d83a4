package dev.weft.mpi.trace;

import dev.weft.fabric.platform.Platform;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs, in order, what may not be run under the engine's lock. Its thread starts with the first.
 */
final class Chores {
  /** Past this many, chores are dropped. */
  private static final int MOST_WAITING = 16_384;

  private final Platform platform;
  private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicBoolean isStarted = new AtomicBoolean();
  private volatile @Nullable Thread thread;
  private volatile boolean isFinished;

  Chores(Platform platform) {
    this.platform = platform;
  }

  void add(Runnable chore) {
    if (count.get() >= MOST_WAITING) {
      return;
    }
    count.incrementAndGet();
    waiting.add(chore);
    if (isStarted.compareAndSet(false, true)) {
      platform.startThread("weft-trace", this::serve);
    }
    wake();
  }

  private void wake() {
    Thread server = thread;
    if (server != null) {
      platform.unpark(server);
    }
  }

  private void serve() {
    thread = Thread.currentThread();
    for (runAll(); !isFinished; runAll()) {
      // An application that interrupts every thread must not make this one spin.
      Thread.interrupted();
      platform.park(Platform.FOREVER);
    }
  }

  private synchronized void runAll() {
    for (Runnable chore; (chore = waiting.poll()) != null; count.decrementAndGet()) {
      chore.run();
    }
  }

  /** Returns when all that have been added are done. */
  void finish() {
    isFinished = true;
    wake();
    runAll();
  }
}

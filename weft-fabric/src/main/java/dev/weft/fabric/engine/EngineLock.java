package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The engine's one lock. It is held briefly and never while waiting, so contenders do not queue:
 * that lets unlocking be a plain release store. It is not reentrant.
 */
final class EngineLock {
  private static final int SPINS = 128;
  private static final int YIELDS = 64;
  private static final long NAP_NANOS = 50_000;

  private final Platform platform;
  private final AtomicInteger held = new AtomicInteger();
  private final AtomicInteger contenders = new AtomicInteger();

  EngineLock(Platform platform) {
    this.platform = platform;
  }

  boolean tryLock() {
    return held.compareAndSet(0, 1);
  }

  void lock() {
    if (!tryLock()) {
      contend();
    }
  }

  void unlock() {
    held.setRelease(0);
  }

  boolean isWanted() {
    return contenders.getAcquire() > 0;
  }

  /** Lets other threads in, between two steps of a long job. */
  void relax() {
    if (isWanted()) {
      unlock();
      for (int i = 0; i < SPINS && held.getAcquire() == 0; i++) {
        platform.pause();
      }
      lock();
    }
  }

  /** Does without the lock for a while, to wait for something that wakes nobody. */
  void stepAside(long nanos) {
    unlock();
    nap(nanos);
    lock();
  }

  /** With its interrupt set a thread would not park, and a virtual one would keep its carrier. */
  private void nap(long nanos) {
    boolean interrupted = Thread.interrupted();
    platform.park(nanos);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void contend() {
    contenders.incrementAndGet();
    for (long tries = 0; held.getAcquire() != 0 || !tryLock(); tries++) {
      if (tries < SPINS) {
        platform.pause();
      } else if (tries < SPINS + YIELDS) {
        platform.giveWay();
      } else {
        nap(NAP_NANOS);
      }
    }
    contenders.decrementAndGet();
  }
}

package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/**
 * The calls that did not wait, or not for long, and found nothing. Any thread, without the lock.
 */
final class Polls {
  /** Threads may race on it: only whether it changes matters. */
  private int count;

  private volatile boolean isSampleWanted;
  private volatile Pulse.@Nullable Poll sample;

  void addFruitless() {
    count++;
    if (isSampleWanted) {
      isSampleWanted = false;
      sample = new Pulse.Poll(Thread.currentThread().getName(), new Throwable());
    }
  }

  int count() {
    return count;
  }

  /** A look at the thread from outside would mostly find it between two polls. */
  void sampleNext() {
    isSampleWanted = true;
  }

  Pulse.@Nullable Poll sample() {
    return sample;
  }
}

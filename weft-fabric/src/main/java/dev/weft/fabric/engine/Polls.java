package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/**
 * The calls that did not wait, or not for long, and found nothing. Threads may race on these hints.
 */
final class Polls {
  private int count;
  private @Nullable Thread lastThread;

  @SuppressWarnings("ReferenceEquality")
  void addFruitless() {
    count++;
    // Storing a reference costs a garbage collector's barrier.
    if (lastThread != Thread.currentThread()) {
      lastThread = Thread.currentThread();
    }
  }

  int count() {
    return count;
  }

  @Nullable Thread lastThread() {
    return lastThread;
  }
}

package dev.weft.tests.simulation;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.setup.Simulation;
import java.util.ArrayList;
import java.util.List;

/** A count that simulated threads wait for, in whichever ranks they are. */
final class Latch {
  private final List<Thread> waiting = new ArrayList<>();
  private int count;

  Latch(int count) {
    this.count = count;
  }

  static Platform platform() {
    return Simulation.current().platform();
  }

  /** Lets simulated time pass, whoever unparks the thread meanwhile. */
  static void sleep(long nanos) {
    long endNanos = platform().nanoTime() + nanos;
    for (long left = nanos; left > 0; left = endNanos - platform().nanoTime()) {
      platform().park(left);
    }
  }

  void countDown() {
    if (--count == 0) {
      waiting.forEach(platform()::unpark);
    }
  }

  void await() {
    waiting.add(Thread.currentThread());
    while (count > 0) {
      platform().park(Platform.FOREVER);
    }
  }

  void arriveAndAwait() {
    countDown();
    await();
  }
}

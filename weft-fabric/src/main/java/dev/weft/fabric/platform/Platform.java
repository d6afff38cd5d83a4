package dev.weft.fabric.platform;

import java.io.IOException;

/** Everything that a rank takes from the machine to tell time, wait and run threads. */
public interface Platform {
  /** A timeout that never expires. */
  long FOREVER = Long.MAX_VALUE;

  /** The real machine. */
  static Platform system() {
    return new SystemPlatform();
  }

  long nanoTime();

  /** One step of a busy wait. */
  void pause();

  /** Offers the core to another thread or process. */
  void giveWay();

  /** Parks until unparked, interrupted or timed out, or for no reason. */
  void park(long timeoutNanos);

  void unpark(Thread thread);

  /** Starts a daemon thread that may sleep in a system call. */
  Thread startThread(String name, Runnable body);

  /** Starts a cheap daemon thread that only ever parks. */
  void startTask(String name, Runnable body);

  /** A way to sleep until one of these descriptors, of which there may be none, is readable. */
  Sleeper newSleeper(int[] descriptors) throws IOException;
}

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

  /** The time of day, in nanoseconds since 1970. It may jump. */
  long epochNanos();

  /** One step of a busy wait. */
  void pause();

  /** Offers the core to another thread or process. */
  void giveWay();

  /** Moves the calling thread to another core that it may use, if that can be done. */
  default void changeCore() {}

  /** Parks until unparked, interrupted or timed out, or for no reason. */
  void park(long timeoutNanos);

  void unpark(Thread thread);

  /** Whether a thread must stay out of system calls that sleep, as it would hold its carrier. */
  default boolean isVirtual(Thread thread) {
    return thread.isVirtual();
  }

  /** Starts a daemon thread that may sleep in a system call. */
  Thread startThread(String name, Runnable body);

  /** Whether {@link #startThread} has made a thread, in any rank of this process. */
  boolean hasStarted(Thread thread);

  /** Starts a cheap daemon thread that only ever parks. */
  void startTask(String name, Runnable body);

  /** Has a thread run this when the process exits in an orderly way, or is asked to. */
  void atExit(String name, Runnable body);

  /** A way to sleep until one of these descriptors, of which there may be none, is readable. */
  Sleeper newSleeper(int[] descriptors) throws IOException;
}

package dev.weft.fabric.platform;

/** The place where one thread at a time sleeps until something may have arrived. */
public interface Sleeper extends AutoCloseable {
  /**
   * Sleeps until a descriptor is readable, {@link #wake} is called or time is up, at the latest.
   */
  void sleep(long timeoutNanos);

  /** Ends the current sleep of this thread, or else its next. One thread at a time may call it. */
  void wake(Thread sleeping);

  @Override
  void close();
}

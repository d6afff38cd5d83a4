package dev.weft.mpi.core;

import dev.weft.mpi.error.CallSite;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** Which blocking collective a thread is in, so that another can take its stack and be sure. */
final class Presence {
  private static final long OUTSIDE = -1;

  private final Thread thread = Thread.currentThread();
  private final AtomicLong mark = new AtomicLong(OUTSIDE);
  private long length;

  void enter(int contextId, long signature, long length) {
    this.length = length;
    mark.setRelease(mark(contextId, Signature.number(signature)));
  }

  void leave() {
    mark.setRelease(OUTSIDE);
  }

  long length() {
    return length;
  }

  boolean isIn(int contextId, int number) {
    return mark.get() == mark(contextId, number);
  }

  /** Where the thread is, to be believed if it {@link #isIn} one call both before and after. */
  CallSite site() {
    // The frames of a user's operator would pass for the caller's.
    return CallSite.of(
        Arrays.stream(thread.getStackTrace())
            .dropWhile(frame -> !frame.getClassName().equals(Collectives.class.getName()))
            .toArray(StackTraceElement[]::new));
  }

  private static long mark(int contextId, int number) {
    return (long) contextId << Character.SIZE | (char) number;
  }
}

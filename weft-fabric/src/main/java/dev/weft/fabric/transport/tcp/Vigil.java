package dev.weft.fabric.transport.tcp;

/**
 * Decides when the host of one connection has stopped answering. Keep-alive does that only while no
 * data is waiting, and the kernel retries data for a quarter of an hour.
 *
 * <p>Silence alone proves nothing, as a kernel may leave minutes between probes of a full window.
 * The host must also owe an answer, and have had the time between two looks to give it.
 */
final class Vigil {
  private final long timeoutNanos;
  private long signs = -1;
  private long heardNanos;
  private boolean wasAnswerOwed;

  Vigil(long timeoutNanos) {
    this.timeoutNanos = timeoutNanos;
  }

  /** Takes a look, and returns whether the host is to be given up. */
  boolean findsDead(Vitals vitals, long nowNanos) {
    if (vitals.signs() != signs) {
      signs = vitals.signs();
      heardNanos = nowNanos;
      wasAnswerOwed = false;
    }
    boolean isOverdue = wasAnswerOwed && vitals.isAnswerOwed();
    wasAnswerOwed = vitals.isAnswerOwed();
    return isOverdue && nowNanos - heardNanos >= timeoutNanos;
  }
}

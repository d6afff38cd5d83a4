package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/**
 * A cheap look at an engine, to tell whether a {@link Snapshot} is worth taking.
 *
 * @param frames how many it has sent and consumed
 * @param changes grows whenever a wait begins or ends, a frame moves or a peer goes
 * @param longestWaitNanos the age of the oldest sleeping wait, or -1 if there is none
 * @param fruitlessPolls changes whenever a test, a probe or a timed wait comes back empty-handed
 * @param poll the last such call that was sampled: see {@link Inspector#samplePoll}
 */
public record Pulse(
    long frames, long changes, long longestWaitNanos, int fruitlessPolls, @Nullable Poll poll) {

  /** A thread's name, and its stack in a call. */
  public record Poll(String thread, Throwable stack) {}
}

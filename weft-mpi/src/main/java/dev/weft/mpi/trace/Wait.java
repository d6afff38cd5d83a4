package dev.weft.mpi.trace;

import dev.weft.mpi.error.CallSite;

/**
 * A call that has gone to sleep.
 *
 * @param awaited all that it waits for, in words
 * @param first the first of its operations
 * @param spunNanos how long it had been waiting by then
 */
public record Wait(CallSite site, String awaited, Subject first, long spunNanos) {
  /**
   * What one operation waits for. What does not apply is empty, or {@link #NONE}.
   *
   * @param peer such as "rank 1 of job 2", whatever the communicator
   * @param peerRank in the communicator
   * @param collective the kind of the one that it is a part of
   * @param number of that collective
   */
  public record Subject(
      String peer, int peerRank, int tag, String communicator, String collective, int number) {
    /** For a number that does not apply, or is a wildcard. */
    public static final int NONE = -1;
  }
}

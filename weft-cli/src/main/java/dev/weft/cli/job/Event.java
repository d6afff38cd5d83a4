package dev.weft.cli.job;

/** Something that has happened to a job. */
sealed interface Event {
  /** The rank has opened its session. */
  record Joined(int rank) implements Event {}

  /** The rank waits for all the others. */
  record Fenced(int rank) implements Event {}

  /** The rank is closing its session. */
  record Finalized(int rank) implements Event {}

  /** The rank's connection has closed. Under a wrapper script its process may live on. */
  record Disconnected(int rank) implements Event {}

  /** Another rank has lost this one. */
  record Suspected(int rank) implements Event {}

  /** The rank ends the job. The cause completes the sentence "rank 2 ...". */
  record Aborted(int rank, int code, String cause) implements Event {}

  record Exited(int rank, int status) implements Event {}

  /** The job must end for a reason that is no rank's fault. */
  record Stopped(Verdict verdict) implements Event {}
}

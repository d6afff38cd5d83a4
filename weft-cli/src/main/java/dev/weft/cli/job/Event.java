package dev.weft.cli.job;

import java.util.Optional;
import java.util.function.Consumer;

/** Something that has happened to the jobs of a launcher. */
sealed interface Event {
  /** Something that has happened to one rank. */
  sealed interface OfRank extends Event {
    /** The rank's number among those of all jobs: see {@link Cohort}. */
    int process();
  }

  /** The rank has opened its session. */
  record Joined(int process) implements OfRank {}

  /** The rank waits for all the others of its job. */
  record Fenced(int process) implements OfRank {}

  /** The rank is closing its session. */
  record Finalized(int process) implements OfRank {}

  /** The rank's connection has closed. Under a wrapper script its process may live on. */
  record Disconnected(int process) implements OfRank {}

  /** Another rank has lost this one. The evidence is what that one saw, if anything. */
  record Suspected(int process, String evidence) implements OfRank {
    Suspected(int process) {
      this(process, "");
    }
  }

  /** The rank ends the job. The cause completes the sentence "rank 2 ...". */
  record Aborted(int process, int code, String cause) implements OfRank {}

  record Exited(int process, int status) implements OfRank {}

  /** The rank will never be seen to exit. The cause completes the sentence "rank 2 ...". */
  record Lost(int process, String cause) implements OfRank {}

  /**
   * A rank wants another job.
   *
   * @param outcome to be told once, with the cause if the job could not start
   */
  record Requested(Cohort cohort, Consumer<Optional<String>> outcome) implements Event {}

  /** The job must end for a reason that is no rank's fault. */
  record Stopped(Verdict verdict) implements Event {}
}

package dev.weft.mpi.boot;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A rank's line to whatever started it. Any thread may call it. */
public interface Bootstrap {
  /** Why a process that plain {@code java} started can meet no other. */
  String NO_LAUNCHER = "this process has no launcher; start it with weft run -n 1, or with mpirun";

  /**
   * Where a process stands in its job.
   *
   * @param crowded whether the ranks on this host outnumber its cores
   * @param ancestorPid a process from which the ranks on this host descend, or 0
   */
  record Place(
      int job,
      int rank,
      int size,
      boolean crowded,
      long ancestorPid,
      Placement hosts,
      Lineage lineage) {}

  /**
   * Joins the job of {@code weft run} that the environment describes, or else a job of one rank.
   */
  static Bootstrap join(Map<String, String> environment) throws IOException {
    return environment.containsKey(JobVariables.SOCKET)
        ? LauncherBootstrap.join(environment)
        : new SoloBootstrap();
  }

  Place place();

  /**
   * Whether collectives should suit a crowded host. All of a job's ranks there must agree. Ranks
   * that watch each other need the many links of an ordinary barrier.
   */
  default boolean plansForCrowd() {
    return place().crowded() && !isForeign();
  }

  /** Whether there can be other processes to talk to, now or later. */
  boolean isLaunched();

  /**
   * Whether the launcher is another than Weft's. It then does not know which ranks have closed
   * their sessions, and may not act on a death, so the ranks watch each other.
   */
  default boolean isForeign() {
    return false;
  }

  /**
   * A new secret for this rank's address. It is not the job's, because an address is passed on to
   * the ranks of other jobs.
   */
  byte[] newSecret() throws IOException;

  /** Publishes a value, which the others can get after the next fence. */
  void put(String key, byte[] value) throws IOException;

  /** Waits until every rank has called it. */
  void fence() throws IOException;

  /** A value of a rank in the job of this {@link Lineage#number}. */
  byte[] get(int job, int rank, String key) throws IOException;

  /**
   * Starts another job, and returns its number once all of its ranks have reached their first
   * fence. Other calls do not wait for this one.
   */
  int spawn(List<Recipe> recipes) throws IOException;

  /** As {@link NameTable#publish}, for every job of the family. */
  void publish(String name, String port) throws IOException;

  Optional<String> lookUp(String name) throws IOException;

  void unpublish(String name, String port) throws IOException;

  /** Tells the user something, once for the whole job. */
  void note(String text);

  /** Says that another rank seems to have died. If it has, the job may end before this returns. */
  void suspect(int job, int rank, String evidence);

  /**
   * In a job that survives: whether a rank that is out of reach went without closing its session. A
   * link that was never made cannot tell. If the rank still runs, it is ended.
   */
  boolean hasDied(int job, int rank);

  /**
   * Precedes an ending that another rank's going has caused, so that that rank's own failure can be
   * reported first. Weft's launcher sees to that itself.
   */
  default void awaitCause() {}

  /** Says that this rank is closing its session, and so may exit. */
  void leave();

  /** Ends the job, soon, with a report that blames no one rank. */
  void end(int status, String report);

  /**
   * Ends the job, and does not return.
   *
   * @param cause completes the sentence "rank 2 ..."
   */
  void abort(int status, String cause);
}

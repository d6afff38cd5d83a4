package dev.weft.mpi.boot;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A rank's line to whatever started it. Any thread may call it. */
public interface Bootstrap {
  /**
   * Where a process stands in its job.
   *
   * @param crowded whether the ranks on this host outnumber its cores
   * @param ancestorPid a process from which the ranks on this host descend, or 0
   * @param hosts a number for each rank's host, or none if they all share one
   */
  record Place(
      int job, int rank, int size, boolean crowded, long ancestorPid, List<Integer> hosts) {
    public int hostOf(int rank) {
      return hosts.isEmpty() ? 0 : hosts.get(rank);
    }
  }

  /** Joins the job that the environment describes, or else a job of one rank. */
  static Bootstrap join(Map<String, String> environment) throws IOException {
    return environment.containsKey(JobVariables.SOCKET)
        ? LauncherBootstrap.join(environment)
        : new SoloBootstrap();
  }

  Place place();

  /** What the ranks of this job, and nobody else, know. */
  byte[] secret();

  /** Publishes a value, which the others can get after the next fence. */
  void put(String key, byte[] value) throws IOException;

  /** Waits until every rank has called it. */
  void fence() throws IOException;

  byte[] get(int rank, String key) throws IOException;

  /** Tells the user something, once for the whole job. */
  void note(String text);

  /** Says that another rank seems to have died. If it has, the job may end before this returns. */
  void suspect(int rank);

  /** Says that this rank is closing its session, and so may exit. */
  void leave();

  /**
   * Ends the job, and does not return.
   *
   * @param cause completes the sentence "rank 2 ..."
   */
  void abort(int status, String cause);
}

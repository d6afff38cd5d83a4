package dev.weft.mpi.boot;

import dev.weft.fabric.settings.Settings;

/** The environment variables with which {@code weft run} tells a rank about its job. */
public final class JobVariables {
  /** The path of the launcher's Unix-domain socket. Without it a process is a job of one rank. */
  public static final String SOCKET = Settings.JOB_PREFIX + "SOCKET";

  /** The job's random secret, which a rank proves before the launcher listens to it. */
  public static final String SECRET = Settings.JOB_PREFIX + "SECRET";

  /** A random, non-negative {@code int} that tells this job's peers from those of other jobs. */
  public static final String ID = Settings.JOB_PREFIX + "ID";

  public static final String RANK = Settings.JOB_PREFIX + "RANK";
  public static final String SIZE = Settings.JOB_PREFIX + "SIZE";

  /**
   * How many of this host's cores the launcher's other jobs leave. A rank that is bound to one
   * cannot tell.
   */
  public static final String CORES = Settings.JOB_PREFIX + "CORES";

  /**
   * The process that starts the ranks on this host. Its descendants may read each other's memory.
   */
  public static final String LAUNCHER_PID = Settings.JOB_PREFIX + "LAUNCHER_PID";

  /** A number for each rank's host, with commas between. Without it the whole family shares one. */
  public static final String HOSTS = Settings.JOB_PREFIX + "HOSTS";

  /** The names of the family's hosts in the order of their numbers, with commas between. */
  public static final String HOST_NAMES = Settings.JOB_PREFIX + "HOST_NAMES";

  /** The job's {@link Lineage#number}. */
  public static final String NUMBER = Settings.JOB_PREFIX + "NUMBER";

  /** How many ranks run each of the job's programs, with commas between. */
  public static final String PROGRAMS = Settings.JOB_PREFIX + "PROGRAMS";

  /** In a spawned job: the number of the job that asked for it, a comma, and the rank that did. */
  public static final String PARENT = Settings.JOB_PREFIX + "PARENT";

  private JobVariables() {}
}

package dev.weft.cli.site;

import dev.weft.cli.host.Binding;
import dev.weft.cli.program.Program;
import java.util.Map;
import java.util.OptionalInt;

/** A host on which a launcher runs ranks. Any thread may call it. */
public interface Site {
  /** What becomes of the ranks. Each that has started gets one of the two calls, once. */
  interface Listener {
    void exited(int process, int status);

    /** It will never be seen to exit. The cause completes the sentence "rank 2 ...". */
    void lost(int process, String cause);
  }

  /** How many it has of a part. NONE stands for the processors that a JVM may use. */
  int count(Binding part) throws InterruptedException;

  /**
   * Makes the programs of a job ready to start.
   *
   * @param programs those that have ranks here, by their indexes in the job
   * @param ranksOnHost how many ranks of all jobs will share the host's memory
   * @throws LaunchException if one cannot run here
   */
  void prepare(int job, Map<Integer, Program> programs, int ranksOnHost)
      throws InterruptedException;

  /**
   * Starts a rank of a prepared program, and forwards its output.
   *
   * @throws LaunchException if the host refuses at once
   */
  void start(Launch launch);

  /** Ends a rank and its descendants at once, if it still runs. */
  void kill(int process);

  /**
   * Ends every rank and all that they started: first by asking, then by force.
   *
   * @param culprit a process that has announced its failure, and gets a moment to say the rest
   */
  void end(OptionalInt culprit) throws InterruptedException;
}

package dev.weft.cli.site;

import dev.weft.mpi.boot.JobVariables;
import dev.weft.mpi.boot.Lineage;
import java.util.Map;

/**
 * A rank to start.
 *
 * @param process its number among the ranks of all the launcher's jobs
 * @param program the index of its program in its job
 * @param neighbours how many ranks of other jobs are on its host
 * @param variables what it is told about its job; an empty one is taken out of its environment
 */
public record Launch(
    int process, int job, int rank, int program, int neighbours, Map<String, String> variables) {
  /** How many ranks its job has. */
  public int size() {
    return Integer.parseInt(variables.getOrDefault(JobVariables.SIZE, "1"));
  }

  public boolean readsInput() {
    return process == 0;
  }

  /** Leaves out the variables, which hold the job's secret. */
  @Override
  public String toString() {
    return Lineage.name(job, rank);
  }
}

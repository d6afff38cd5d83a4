package dev.weft.cli.host;

import dev.weft.mpi.boot.JobVariables;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the variables say of a launcher that has started this very command, such as srun. */
public final class OtherLauncher {
  /** The innermost launcher comes first. */
  private static final List<String> SIZES =
      List.of("PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS");

  private static final List<String> SIZES_ON_HOST =
      List.of("MPI_LOCALNRANKS", "OMPI_COMM_WORLD_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE");

  private OtherLauncher() {}

  /** Whether this process is one of several that it has started. */
  public static boolean hasStartedSeveral(Map<String, String> environment) {
    return !environment.containsKey(JobVariables.SOCKET) && firstNumber(SIZES, environment) > 1;
  }

  /** How many of them share a host. */
  public static int ranksOnHost(Map<String, String> environment) {
    return firstNumber(SIZES_ON_HOST, environment);
  }

  /** Slurm's lists, such as {@code 4(x2),3}, start with the fullest node. */
  private static int firstNumber(List<String> names, Map<String, String> environment) {
    for (String name : names) {
      Matcher number =
          Pattern.compile("[1-9][0-9]{0,8}").matcher(environment.getOrDefault(name, ""));
      if (number.lookingAt()) {
        return Integer.parseInt(number.group());
      }
    }
    return 1;
  }
}

package dev.weft.cli.host;

import dev.weft.mpi.boot.JobVariables;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the variables say of a launcher that has started this very command, such as srun. */
public final class OtherLauncher {
  /** The innermost launcher comes first. */
  private static final List<String> SIZES =
      List.of("PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS");

  private static final List<String> SIZES_ON_HOST =
      List.of("MPI_LOCALNRANKS", "OMPI_COMM_WORLD_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE");

  private OtherLauncher() {}

  /**
   * Whether it has started this process, and not a shell at which the user has typed the command.
   */
  public static boolean hasStartedThis(Map<String, String> environment) {
    boolean isByMpirun =
        Stream.of("MPI_LOCALNRANKS", "OMPI_COMM_WORLD_SIZE").anyMatch(environment::containsKey);
    boolean isTask =
        Stream.of("PMI_SIZE", "PMIX_RANK", "SLURM_STEP_NUM_TASKS")
            .anyMatch(environment::containsKey);
    // A step that is started from such a shell inherits the variable, and not the terminal.
    return !environment.containsKey(JobVariables.SOCKET)
        && (isByMpirun
            || (isTask && !(environment.containsKey("SLURM_PTY_PORT") && hasTerminal())));
  }

  private static boolean hasTerminal() {
    try (var _ = new FileInputStream("/dev/tty")) {
      return true;
    } catch (IOException none) {
      return false;
    }
  }

  /** How many it has started. */
  public static int size(Map<String, String> environment) {
    return firstNumber(SIZES, environment);
  }

  /** How many of them share a host. */
  public static int ranksOnHost(Map<String, String> environment) {
    return firstNumber(SIZES_ON_HOST, environment);
  }

  /** The rank that the other launcher has given this process. */
  public static int rank(Map<String, String> environment) {
    return Stream.of("PMI_RANK", "PMIX_RANK", "SLURM_PROCID")
        .map(name -> environment.getOrDefault(name, ""))
        .filter(text -> text.matches("[0-9]{1,9}"))
        .mapToInt(Integer::parseInt)
        .findFirst()
        .orElse(0);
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

package dev.weft.cli.job;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.program.JavaOptions;
import dev.weft.cli.program.Program;
import dev.weft.fabric.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * A job to run.
 *
 * @param programs what to run; ranks are numbered through them in order
 * @param tagOutput whether each line of output starts with its rank
 */
public record JobSpec(
    List<Program> programs, Binding binding, Optional<Duration> timeout, boolean tagOutput) {
  /** The most ranks that a job may have on one machine. */
  public static final int MAX_RANKS = 4096;

  public JobSpec {
    programs = List.copyOf(programs);
  }

  /** A job of one program, with no binding, timeout or tags. */
  public static JobSpec of(Program program) {
    return new JobSpec(List.of(program), Binding.NONE, Optional.empty(), /* tagOutput= */ false);
  }

  public int size() {
    return programs.stream().mapToInt(Program::ranks).sum();
  }

  /** The words of the programs, with a colon between two, as for mpirun. */
  List<String> command() {
    List<String> words = new ArrayList<>();
    for (Program program : programs) {
      words.add(":");
      words.addAll(program.words());
    }
    return words.subList(1, words.size());
  }

  /** The settings of the first program, from flags, variables and the JVM's options. */
  Settings settings() {
    Map<String, String> environment = UserEnvironment.read();
    environment.putAll(programs.getFirst().variables());
    try {
      return Settings.read(environment, JavaOptions.properties(programs.getFirst().words()));
    } catch (IllegalArgumentException badProperty) {
      // The ranks will say so.
      return Settings.read(environment, new Properties());
    }
  }
}

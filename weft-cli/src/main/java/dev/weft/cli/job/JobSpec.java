package dev.weft.cli.job;

import dev.weft.cli.host.Binding;
import dev.weft.cli.program.Program;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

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
}

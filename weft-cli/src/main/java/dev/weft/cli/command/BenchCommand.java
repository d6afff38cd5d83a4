package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.flag;
import static dev.weft.cli.command.Syntax.valued;

import dev.weft.bench.Bench;
import dev.weft.bench.Stack;
import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.job.Job;
import dev.weft.cli.job.JobSpec;
import dev.weft.cli.output.Console;
import dev.weft.cli.program.Program;
import dev.weft.fabric.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code weft bench}. */
final class BenchCommand implements Command {
  private static final int MAX_ROUNDS = 1000;

  @Override
  public String summary() {
    return "Measures Weft on this machine, alone or beside C.";
  }

  @Override
  public int run(List<String> arguments) {
    String known = String.join(", ", Bench.allGroups());
    Syntax syntax =
        new Syntax(
            "weft bench",
            "[FLAGS] [BENCHMARK...]",
            summary(),
            "The benchmarks are " + known + ".",
            "Alone, check measures how many schedules weft check tries.");
    syntax.add(
        flag("--compare").description("Take turns with twins in C under the installed Open MPI."));
    syntax.add(
        valued("WEFT", "--against").description("Take turns with the bin/weft of another build."));
    syntax.add(
        valued("N", "--rounds")
            .description("How many rounds (default: 1, or 5 when taking turns)."));
    syntax.add(
        valued("SECONDS", "--seconds")
            .description("How long to measure each case (default: 0.5)."));
    syntax.footer(
        "Examples:",
        "  weft bench latency",
        "  weft bench --compare",
        "  WEFT_SINGLE_COPY=off weft bench bandwidth");
    Syntax.Parsed line = syntax.parse(arguments);
    if (line.wantsHelp()) {
      return syntax.help();
    }
    if (line.program().equals(List.of("check"))) {
      return measureCheck(JobFlags.value(line.flags(), "--seconds").orElse("10"));
    }
    for (String group : line.program()) {
      if (!Bench.allGroups().contains(group)) {
        throw LaunchException.usage(
            "'" + group + "' is not a benchmark; flags come first, and then any of " + known);
      }
    }
    boolean compare = line.flags().hasMatchedOption("--compare");
    Optional<Stack> other =
        Optional.<String>ofNullable(line.flags().matchedOptionValue("--against", null))
            .map(BenchCommand::build);
    if (compare && other.isPresent()) {
      throw LaunchException.usage("--compare and --against do not go together");
    }
    Bench bench =
        new Bench(
            line.program().isEmpty() ? Bench.allGroups() : line.program(),
            FlagValues.count(
                "--rounds",
                line.flags()
                    .matchedOptionValue("--rounds", compare || other.isPresent() ? "5" : "1"),
                MAX_ROUNDS),
            FlagValues.briefSeconds(
                "--seconds", line.flags().matchedOptionValue("--seconds", "0.5")),
            compare,
            other);
    try {
      Stack own =
          other.isPresent() ? build(Installation.command().toString()) : BenchCommand::runRanks;
      bench.run(own, Console::print).forEach(System.out::println);
      return 0;
    } catch (IOException failure) {
      throw LaunchException.failure(String.valueOf(failure.getMessage()));
    }
  }

  /** The checker prints its own rate, which includes its warming up. */
  private static int measureCheck(String seconds) {
    FlagValues.briefSeconds("--seconds", seconds);
    String jar = Installation.jar("weft-bench").toString();
    int status = 0;
    for (String face : List.of("api", "dialect")) {
      Console.print(
          "four ranks, through the " + (face.equals("api") ? "new API" : "dialect") + ":");
      List<String> words = List.of("--budget", seconds, "-cp", jar, Bench.SMALL_JOB_CLASS, face);
      status = Math.max(status, new CheckCommand().run(words));
    }
    return status;
  }

  /**
   * It runs this build's benchmarks, so that only the library differs, and is bound, so that both
   * builds get the same cores.
   */
  private static Stack build(String weft) {
    if (!Files.isRegularFile(Path.of(weft)) || !Files.isExecutable(Path.of(weft))) {
      throw LaunchException.usage("--against needs a bin/weft that can be run, not '" + weft + "'");
    }
    return (job, arguments) -> {
      List<String> command =
          new ArrayList<>(
              List.of(
                  Path.of(weft).toAbsolutePath().toString(),
                  "run",
                  "--bind-to",
                  "core",
                  "-n",
                  "" + job.ranks()));
      command.addAll(words(job, arguments));
      return Stack.execute(command);
    };
  }

  private static int runRanks(Stack.Job job, List<String> arguments) {
    return Job.run(JobSpec.of(Program.of(job.ranks(), words(job, arguments))));
  }

  private static List<String> words(Stack.Job job, List<String> arguments) {
    List<String> words =
        new ArrayList<>(
            List.of("-cp", Installation.jar("weft-bench").toString(), Bench.RANK_CLASS));
    words.addAll(arguments);
    if (job.tcp()) {
      words.addFirst("-D" + Setting.TRANSPORT.property() + "=tcp");
    }
    return words;
  }
}

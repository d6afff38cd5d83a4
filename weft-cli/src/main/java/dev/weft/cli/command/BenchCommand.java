package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.flag;
import static dev.weft.cli.command.Syntax.repeated;
import static dev.weft.cli.command.Syntax.valued;

import dev.weft.bench.Bench;
import dev.weft.bench.Results;
import dev.weft.bench.Shape;
import dev.weft.bench.Stack;
import dev.weft.bench.Stack.Role;
import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.output.Console;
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
        repeated("DIRECTORY", "--also")
            .description("Compare with the Open MPI or MPICH that is installed there, too."));
    syntax.add(
        valued("WEFT", "--against").description("Take turns with the bin/weft of another build."));
    syntax.add(
        valued("N", "--rounds")
            .description("How many rounds (default: 1, or 5 when taking turns)."));
    syntax.add(
        valued("SECONDS", "--seconds")
            .description("How long to measure each case (default: 0.3)."));
    syntax.add(valued("FILE", "--chart").description("Draw the ratios, as SVG."));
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
    return measure(line.program().isEmpty() ? Bench.allGroups() : line.program(), line.flags());
  }

  private static int measure(List<String> groups, Flags flags) {
    List<Path> others = flags.values("--also").stream().map(Path::of).toList();
    boolean compare = flags.hasMatchedOption("--compare") || !others.isEmpty();
    Optional<String> against = JobFlags.value(flags, "--against");
    if (compare && against.isPresent()) {
      throw LaunchException.usage("--compare and --against do not go together");
    }
    boolean takesTurns = compare || against.isPresent();
    Optional<Path> chart = JobFlags.value(flags, "--chart").map(Path::of);
    chart.ifPresent(file -> checkChart(file, takesTurns));
    List<Stack> builds = new ArrayList<>();
    builds.add(build("Weft", Role.SUBJECT, Installation.command()));
    against.ifPresent(weft -> builds.add(build("The other", Role.RIVAL, Path.of(weft))));
    String rounds = flags.matchedOptionValue("--rounds", takesTurns ? "5" : "1");
    Bench bench =
        new Bench(
            groups,
            FlagValues.count("--rounds", rounds, MAX_ROUNDS),
            FlagValues.briefSeconds("--seconds", flags.matchedOptionValue("--seconds", "0.3")),
            compare,
            others);
    try {
      Results results = bench.run(builds, Console::print);
      results.table().forEach(System.out::println);
      if (chart.isPresent()) {
        Files.writeString(chart.get(), results.chart());
      }
      return 0;
    } catch (IOException failure) {
      throw LaunchException.failure(String.valueOf(failure.getMessage()));
    }
  }

  /** Before the run, which takes minutes. */
  private static void checkChart(Path file, boolean takesTurns) {
    if (!takesTurns) {
      throw LaunchException.usage("--chart draws ratios, so it needs --compare or --against");
    }
    if (Files.isDirectory(file) || !Files.isWritable(file.toAbsolutePath().resolveSibling(""))) {
      throw LaunchException.usage("--chart cannot write '" + file + "'");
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

  /** Any build runs this build's benchmarks, so that only the library differs. */
  private static Stack build(String name, Role role, Path weft) {
    if (!Files.isRegularFile(weft) || !Files.isExecutable(weft)) {
      throw LaunchException.usage("--against needs a bin/weft that can be run, not '" + weft + "'");
    }
    String jar = Installation.jar("weft-bench").toString();
    return new Stack(
        name,
        role,
        shape -> {
          // This build is fresh, and must not begin to renew its caches beside a measurement.
          List<String> command =
              new ArrayList<>(
                  role == Role.SUBJECT ? List.of("env", "WEFT_JOB_NO_BUILD=1") : List.of());
          command.addAll(List.of(weft.toAbsolutePath().toString(), "run"));
          command.addAll(shape == Shape.TCP ? List.of("--transport", "tcp") : List.of());
          command.addAll(List.of("-n", "" + shape.ranks(), "-cp", jar, Bench.RANK_CLASS));
          return command;
        });
  }
}

package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.valued;

import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.OtherLauncher;
import dev.weft.cli.job.Job;
import dev.weft.cli.output.Console;
import dev.weft.cli.program.Program;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.boot.JobVariables;
import dev.weft.selftest.Selftest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** {@code weft selftest}. */
final class SelftestCommand implements Command {
  private static final int MAX_REPEATS = 1_000_000;

  @Override
  public String summary() {
    return "Checks that messages arrive whole, and that nothing hangs.";
  }

  @Override
  public int run(List<String> arguments) {
    String known = String.join(", ", Selftest.allScenarios());
    Syntax syntax =
        new Syntax(
            "weft selftest",
            "[FLAGS] [SCENARIO...]",
            summary(),
            "The scenarios are " + known + ".");
    syntax.add(
        valued("N", "-n")
            .description("How many processes (default: 3, or one a host if that is more)."));
    HostFlags.declare(syntax);
    syntax.add(
        valued("N", "--repeat")
            .description("How many runs with default sizes, and with the smallest (default: 4)."));
    syntax.add(valued("N", "--seed").description("Start from the seed that a failure printed."));
    JobFlags.declareSettings(syntax, setting -> setting == Setting.TRANSPORT);
    syntax.footer(
        "Every other setting that weft info lists is a flag too.",
        "",
        "Examples:",
        "  weft selftest",
        "  weft selftest --transport tcp --repeat 100",
        "  weft selftest --host ant,bee,cat",
        "  weft selftest -n 8 --native off first-contact patterns");
    Syntax.Parsed line = syntax.parse(arguments);
    if (line.wantsHelp()) {
      return syntax.help();
    }
    for (String scenario : line.program()) {
      if (!Selftest.allScenarios().contains(scenario)) {
        throw LaunchException.usage(
            "'" + scenario + "' is not a scenario; flags come first, and then any of " + known);
      }
    }
    Flags flags = line.flags();
    Optional<Integer> ranks = JobFlags.value(flags, "-n").map(text -> FlagValues.ranks("-n", text));
    Selftest selftest =
        new Selftest(
            line.program().isEmpty()
                ? Selftest.allScenarios()
                : line.program().stream().distinct().toList(),
            FlagValues.count(
                "--repeat", JobFlags.value(flags, "--repeat").orElse("4"), MAX_REPEATS),
            JobFlags.value(flags, "--seed")
                .map(SelftestCommand::seed)
                .orElseGet(() -> ThreadLocalRandom.current().nextLong(1_000_000_000)));
    return !HostFlags.sayWhere(flags) && isRank()
        ? runAsRank(selftest, flags)
        : runRanks(ranks, flags, selftest);
  }

  /** Whether some launcher has started this very command as the ranks of a job. */
  private static boolean isRank() {
    return System.getenv(JobVariables.SOCKET) != null
        || OtherLauncher.hasStartedThis(System.getenv());
  }

  private static int runAsRank(Selftest selftest, Flags flags) {
    try {
      for (Setting setting : Setting.values()) {
        for (String text : JobFlags.values(flags, setting.flag())) {
          setting.check(setting.flag(), text);
          System.setProperty(setting.property(), text);
        }
      }
    } catch (IllegalArgumentException bad) {
      throw LaunchException.usage(String.valueOf(bad.getMessage()));
    }
    try {
      return selftest.runAsRank();
    } catch (IOException | InterruptedException | MpiException failure) {
      throw LaunchException.failure(String.valueOf(failure.getMessage()));
    }
  }

  private static long seed(String text) {
    if (!text.matches("[0-9]{1,18}")) {
      throw LaunchException.usage(
          "--seed is '" + text + "', but must be a number of 1 to 18 digits");
    }
    return Long.parseLong(text);
  }

  private static int runRanks(Optional<Integer> ranks, Flags flags, Selftest selftest) {
    List<String> words =
        new ArrayList<>(
            List.of("-cp", Installation.jar("weft-selftest").toString(), Selftest.RANK_CLASS));
    words.addAll(selftest.arguments());
    JobFlags job = new JobFlags();
    job.add(flags, hosts -> Program.of(ranks.orElse(Math.max(3, hosts)), words));
    int status = Job.run(job.finish());
    if (status > 1) {
      Console.print(
          "the selftest ended with status "
              + status
              + "; to repeat it, give --seed "
              + selftest.firstSeed());
    }
    return status == 0 ? 0 : 1;
  }
}

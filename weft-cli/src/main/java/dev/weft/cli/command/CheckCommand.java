package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.flag;
import static dev.weft.cli.command.Syntax.valued;

import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.program.Executable;
import dev.weft.cli.program.Preparer;
import dev.weft.cli.program.Program;
import dev.weft.cli.site.Janitor;
import dev.weft.fabric.settings.Setting;
import dev.weft.sim.check.Order;
import dev.weft.sim.check.Search;
import dev.weft.sim.schedule.Seed;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** {@code weft check}. */
final class CheckCommand implements Command {
  private static final int MOST_SCHEDULES = 999_999_999;

  /** The status after SIGKILL. */
  private static final int KILLED = 137;

  @Override
  public String summary() {
    return "Looks for races and deadlocks, by running a program under many schedules.";
  }

  private Syntax syntax() {
    Syntax syntax =
        new Syntax(
            "weft check",
            "[FLAGS] [JVM OPTIONS] PROGRAM [ARGS]",
            summary(),
            "PROGRAM is App.java, -cp PATH Main or -jar app.jar. It is run many times.");
    syntax.add(valued("N", "-n", "-np").description("How many ranks (default: 4)."));
    syntax.add(valued("SECONDS", "--budget").description("How long to search (default: 10)."));
    syntax.add(valued("N", "--schedules").description("Stop after this many, if that is sooner."));
    syntax.add(valued("SEED", "--seed").description("Replay the schedule that a failure printed."));
    syntax.add(
        flag("--compare-output").description("Fail if a rank's output depends on the schedule."));
    syntax.add(
        valued("RANKS", "--kill")
            .description("Let one of these ranks die, such as 1-3. Implies --survive."));
    JobFlags.declareApi(syntax);
    JobFlags.declareSettings(syntax, _ -> false);
    syntax.footer(
        "The settings that weft info lists are flags too. --strict is on unless you turn it off.",
        "",
        "Examples:",
        "  weft check -n 3 examples/Race.java",
        "  weft check --budget 60 --compare-output -cp classes Solver input.txt");
    return syntax;
  }

  @Override
  public int run(List<String> arguments) {
    Syntax.Parsed line = syntax().parse(arguments);
    if (line.wantsHelp()) {
      return syntax().help();
    } else if (line.program().isEmpty()) {
      throw LaunchException.usage(
          "there is no program to check: give App.java, -cp PATH Main or -jar app.jar");
    }
    Flags flags = line.flags();
    int ranks = FlagValues.ranks("-n", JobFlags.value(flags, "-n").orElse("4"));
    BiFunction<List<String>, Boolean, Order> order = order(flags, ranks, arguments);
    JobFlags job = new JobFlags();
    if (!UserEnvironment.read().containsKey(Setting.STRICT.variable())) {
      job.set(Setting.STRICT, "--strict", "on");
    }
    if (flags.hasMatchedOption("--kill")) {
      job.set(Setting.SURVIVE, "--kill", "on");
    }
    Program program = job.alone(flags, Program.of(ranks, line.program()));
    try (Janitor janitor = new Janitor()) {
      return await(inOneJvm(prepare(program, janitor).asRank(0, ranks), order), janitor);
    } catch (IOException e) {
      throw LaunchException.failure("cannot set up the check: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw LaunchException.failure("interrupted");
    }
  }

  /** The order for a main class and its arguments, the first of which may stand for the rank. */
  private static BiFunction<List<String>, Boolean, Order> order(
      Flags flags, int ranks, List<String> arguments) {
    Duration budget = FlagValues.budget(JobFlags.value(flags, "--budget").orElse("10"));
    int most =
        JobFlags.value(flags, "--schedules")
            .map(text -> FlagValues.count("--schedules", text, MOST_SCHEDULES))
            .orElse(MOST_SCHEDULES);
    Search.Plan plan = new Search.Plan(budget, most, flags.hasMatchedOption("--compare-output"));
    Optional<Seed> seed = JobFlags.value(flags, "--seed").map(CheckCommand::seed);
    Set<Integer> mortals =
        JobFlags.value(flags, "--kill")
            .map(text -> FlagValues.rankSet("--kill", text, ranks))
            .orElse(Set.of());
    String rest = arguments.stream().map(word -> " " + quoted(word)).collect(Collectors.joining());
    return (program, takesRank) ->
        new Order(ranks, seed, plan, mortals, "weft check --seed ", rest, takesRank, program);
  }

  private static Seed seed(String text) {
    try {
      return Seed.parse(text);
    } catch (IllegalArgumentException bad) {
      throw LaunchException.usage("--seed " + bad.getMessage());
    }
  }

  private static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static Executable prepare(Program program, Janitor janitor) {
    StringWriter messages = new StringWriter();
    try {
      return new Preparer(Optional.of(janitor.directory().path()), 1, messages).prepare(program);
    } finally {
      System.err.print(messages);
    }
  }

  /** The same line for {@code java}, with the simulator in front of the main class. */
  private static Executable inOneJvm(
      Executable rank, BiFunction<List<String>, Boolean, Order> order) {
    List<String> words = rank.command();
    int at = words.indexOf("-cp");
    if (at < 0 || !Path.of(words.getFirst()).endsWith("java")) {
      throw LaunchException.usage(
          "weft check needs App.java, -cp PATH Main or -jar app.jar, and runs no other command and no module");
    }
    List<String> command = new ArrayList<>(words.subList(0, at));
    // Only one simulated thread runs at a time, and on one carrier a turn costs no system call.
    command.add(1, "-Djdk.virtualThreadScheduler.parallelism=1");
    command.addAll(
        List.of(
            "-cp",
            Installation.withEntry(words.get(at + 1), Installation.jar("weft-sim")),
            Order.MAIN_CLASS));
    command.addAll(
        order.apply(words.subList(at + 2, words.size()), rank.rankFromEnd() > 0).toWords());
    return new Executable(command, rank.variables(), rank.directory(), 0);
  }

  private static int await(Executable checker, Janitor janitor)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(janitor.prefix());
    command.addAll(checker.command());
    Path receipt = janitor.directory().path().resolve("receipt");
    command.add(janitor.prefix().size() + 1, "-D" + Order.RECEIPT + "=" + receipt);
    ProcessBuilder builder = UserEnvironment.process(command).inheritIO();
    builder.environment().putAll(checker.variables());
    Process process = builder.start();
    int status = process.waitFor();
    janitor.exited(process);
    if (status == KILLED && !Files.exists(receipt)) {
      throw LaunchException.usage(
          "the JVM of the check was killed, by the program or for want of memory");
    } else if (status == 0 && !Files.exists(receipt)) {
      throw LaunchException.usage(Order.ENDED_JVM);
    }
    return status;
  }
}

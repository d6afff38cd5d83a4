package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.flag;
import static dev.weft.cli.command.Syntax.repeated;
import static dev.weft.cli.command.Syntax.valued;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.job.JobSpec;
import dev.weft.cli.output.Console;
import dev.weft.cli.program.Program;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The flags that {@code weft run} and {@code mpirun} share, and the job that they describe. */
final class JobFlags {
  /** With these, Open MPI adds to a timeout what Weft always reports. */
  private static final List<String> REPORT_FLAGS =
      List.of("--get-stack-traces", "--report-state-on-timeout");

  /** The settings that the help has room for. */
  private static final Set<Setting> COMMON_SETTINGS =
      EnumSet.of(
          Setting.TRANSPORT,
          Setting.EAGER_LIMIT,
          Setting.STRICT,
          Setting.ON_DEADLOCK,
          Setting.STALL_SECONDS,
          Setting.SURVIVE,
          Setting.TRACE);

  private final List<Program> programs = new ArrayList<>();
  private final Map<String, String> settings = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private Binding binding = Binding.NONE;
  private Optional<Duration> timeout = Optional.empty();
  private boolean tagOutput;
  private boolean wantsReport;

  static void declare(Syntax syntax, boolean showSettings) {
    syntax.add(valued("N", "-n", "-np").description("How many ranks (default: one a core)."));
    syntax.add(repeated("NAME=VALUE", "-x").description("Set a variable for the ranks."));
    syntax.add(valued("DIR", "--wdir").description("Run the ranks in this directory."));
    syntax.add(
        valued("PLACE", "--bind-to")
            .description("none (the default), hwthread, core, socket or numa."));
    syntax.add(flag("--tag-output").description("Start each line of output with its rank."));
    syntax.add(
        valued("SECONDS", "--timeout")
            .description("Report on the job after this, and end it with status 110."));
    REPORT_FLAGS.forEach(word -> syntax.add(flag(word).hidden(true)));
    syntax.add(repeated("HOSTS", "--host", "-H").hidden(true));
    syntax.add(flag("--oversubscribe").hidden(true));
    declareSettings(syntax, setting -> showSettings && COMMON_SETTINGS.contains(setting));
  }

  static void declareSettings(Syntax syntax, Predicate<Setting> shown) {
    for (Setting setting : Setting.values()) {
      OptionSpec.Builder option =
          setting.isSwitch()
              ? valued("on|off", setting.flag()).arity("0..1").fallbackValue("on")
              : valued("VALUE", setting.flag());
      syntax.add(
          option.hidden(!shown.test(setting)).description(setting.help().replace("%", "%%")));
    }
  }

  /** Sets a setting for every program of the job. */
  void set(Setting setting, String givenAs, String text) {
    check(setting, givenAs, text);
    settings.put(setting.variable(), text);
  }

  void note(String text) {
    notes.add(text);
  }

  /** Adds a program. It starts from the variables and the directory of the first one. */
  void add(Syntax.Parsed line) {
    ParseResult flags = line.flags();
    readSettings(flags);
    value(flags, "--bind-to").ifPresent(text -> binding = FlagValues.binding(text));
    value(flags, "--timeout").ifPresent(text -> timeout = FlagValues.timeout(text));
    tagOutput |= flags.hasMatchedOption("--tag-output");
    wantsReport |= REPORT_FLAGS.stream().anyMatch(flags::hasMatchedOption);

    int slots = values(flags, "--host").stream().mapToInt(FlagValues::localSlots).sum();
    int ranks =
        value(flags, "-n")
            .map(text -> FlagValues.ranks("-n", text))
            .orElse(slots > 0 ? slots : Runtime.getRuntime().availableProcessors());
    if (line.program().isEmpty()) {
      throw LaunchException.usage(
          "there is no program to run: give App.java, -cp PATH Main, -jar app.jar or a command");
    }
    Program first = programs.isEmpty() ? Program.of(ranks, List.of()) : programs.getFirst();
    Map<String, String> variables = new HashMap<>(first.variables());
    values(flags, "-x").forEach(text -> export(text, variables));
    Path directory = value(flags, "--wdir").map(JobFlags::directory).orElse(first.directory());
    programs.add(new Program(ranks, line.program(), variables, directory));
  }

  /** Adds a program of Weft's own, for a command that takes the settings and no other job flag. */
  void add(Program program, ParseResult flags) {
    readSettings(flags);
    programs.add(program);
  }

  private void readSettings(ParseResult flags) {
    for (Setting setting : Setting.values()) {
      value(flags, setting.flag()).ifPresent(text -> set(setting, setting.flag(), text));
    }
  }

  /** A name alone asks for what ranks get anyway: the user's own value. */
  private void export(String text, Map<String, String> variables) {
    String[] parts = text.split("=", 2);
    if (!parts[0].matches("[A-Za-z_][A-Za-z0-9_]*")) {
      throw LaunchException.usage("-x is '" + text + "', but must be NAME or NAME=VALUE");
    } else if (parts.length == 2) {
      variables.put(parts[0], parts[1]);
    } else if (!UserEnvironment.read().containsKey(text)) {
      note("-x " + text + " passes nothing, because that variable is not set");
    }
  }

  private static Path directory(String text) {
    if (!Files.isDirectory(Path.of(text))) {
      throw LaunchException.usage("--wdir is '" + text + "', but there is no such directory");
    }
    return Path.of(text);
  }

  /** Checks the whole, prints the notes, and returns the job. */
  JobSpec finish() {
    JobSpec job =
        new JobSpec(programs.stream().map(this::settle).toList(), binding, timeout, tagOutput);
    FlagValues.ranks("the number of ranks", Integer.toString(job.size()));
    if (wantsReport && timeout.isEmpty()) {
      note(
          "without --timeout no state or stacks are reported; weft inspect shows them at any time");
    }
    notes.forEach(Console::print);
    return job;
  }

  /** Gives a program the settings, and checks those that it gets by other ways. */
  private Program settle(Program program) {
    Map<String, String> variables = new HashMap<>(program.variables());
    variables.putAll(settings);
    Map<String, String> environment = UserEnvironment.read();
    environment.putAll(variables);
    for (Setting setting : Setting.values()) {
      String name = setting.variable();
      check(setting, name, environment.getOrDefault(name, setting.defaultText()));
    }
    notes.addAll(Settings.misspelt(environment, new Properties()));
    return new Program(program.ranks(), program.words(), variables, program.directory());
  }

  private static void check(Setting setting, String givenAs, String text) {
    try {
      setting.check(givenAs, text);
    } catch (IllegalArgumentException e) {
      throw LaunchException.usage(String.valueOf(e.getMessage()));
    }
  }

  /** The last value that the flag was given. */
  static Optional<String> value(ParseResult flags, String name) {
    return values(flags, name).stream().reduce((_, later) -> later);
  }

  /** Every value that the flag was given, as typed. */
  static List<String> values(ParseResult flags, String name) {
    return flags.hasMatchedOption(name)
        ? flags.matchedOption(name).originalStringValues()
        : List.of();
  }
}

package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.flag;
import static dev.weft.cli.command.Syntax.repeated;
import static dev.weft.cli.command.Syntax.valued;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.Dialect;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.Pinning;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.job.JobSpec;
import dev.weft.cli.output.Console;
import dev.weft.cli.place.Berth;
import dev.weft.cli.place.Layout;
import dev.weft.cli.place.Mapping;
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
import java.util.function.IntFunction;
import java.util.function.Predicate;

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

  private final List<JobSpec.Part> parts = new ArrayList<>();
  private final HostFlags hosts = new HostFlags();
  private final Map<String, String> settings = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private Optional<Binding> binding = Optional.empty();
  private Optional<Duration> timeout = Optional.empty();
  private boolean tagOutput;
  private boolean wantsReport;

  static void declare(Syntax syntax, boolean showSettings) {
    syntax.add(
        valued("N", "-n", "-np").description("How many ranks (default: one a slot or core)."));
    HostFlags.declare(syntax);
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

    syntax.add(flag("--oversubscribe").hidden(true));
    declareApi(syntax);
    declareSettings(syntax, setting -> showSettings && COMMON_SETTINGS.contains(setting));
  }

  /** For the few programs whose dialect cannot be recognised. */
  static void declareApi(Syntax syntax) {
    syntax.add(valued("DIALECT", "--api").hidden(true));
  }

  static void declareSettings(Syntax syntax, Predicate<Setting> shown) {
    for (Setting setting : Setting.values()) {
      Flag option =
          setting.isSwitch()
              ? valued("on|off", setting.flag()).implying("on")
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

  /** Sets a variable for every program of the job. */
  void setVariable(String name, String value) {
    settings.put(name, value);
  }

  /** Whether the flags, or else Slurm, say which hosts to use. */
  boolean knowsHosts(Flags flags) {
    return hosts.areKnown(flags);
  }

  /** Runs on these hosts, unless the flags name others. */
  void useHosts(List<Berth> berths) {
    hosts.use(berths);
  }

  void note(String text) {
    notes.add(text);
  }

  /** Reaches other hosts with this command. */
  void useSsh(String command) {
    hosts.useSsh(command);
  }

  /**
   * Adds a program. It starts from the variables, the directory and the hosts of the first one.
   *
   * @param usual the mapping, unless a flag gives one
   */
  void add(Syntax.Parsed line, Mapping usual) {
    Flags flags = line.flags();
    readSettings(flags);
    value(flags, "--bind-to").ifPresent(text -> binding = Optional.of(FlagValues.binding(text)));
    value(flags, "--timeout").ifPresent(text -> timeout = FlagValues.timeout(text));
    tagOutput |= flags.hasMatchedOption("--tag-output");
    wantsReport |= REPORT_FLAGS.stream().anyMatch(flags::hasMatchedOption);

    Layout layout = hosts.read(flags, usual);
    int ranks =
        value(flags, "-n").map(text -> FlagValues.ranks("-n", text)).orElse(JobSpec.ALL_SLOTS);
    if (line.program().isEmpty()) {
      throw LaunchException.usage(
          "there is no program to run: give App.java, -cp PATH Main, -jar app.jar or a command");
    }
    Program first = parts.isEmpty() ? Program.of(ranks, List.of()) : parts.getFirst().program();
    Map<String, String> variables = new HashMap<>(first.variables());
    values(flags, "-x").forEach(text -> export(text, layout, variables));
    Path directory =
        value(flags, "--wdir").map(text -> directory(text, layout)).orElse(first.directory());
    parts.add(new JobSpec.Part(new Program(ranks, line.program(), variables, directory), layout));
  }

  /**
   * Adds a program of Weft's own, for a command that takes only the settings and the hosts.
   *
   * @param program the program for a number of hosts, which take its ranks in turn
   */
  void add(Flags flags, IntFunction<Program> program) {
    readSettings(flags);
    Layout layout = hosts.read(flags, Mapping.BY_NODE);
    parts.add(new JobSpec.Part(program.apply(layout.berths().size()), layout));
  }

  /** Gives the settings to a program that is not run as a job, and prints the notes. */
  Program alone(Flags flags, Program program) {
    readSettings(flags);
    Program settled = settle(program);
    notes.forEach(Console::print);
    return settled;
  }

  private void readSettings(Flags flags) {
    value(flags, "--api")
        .ifPresent(text -> setVariable(Dialect.VARIABLE, Dialect.parse(text).word()));
    for (Setting setting : Setting.values()) {
      value(flags, setting.flag()).ifPresent(text -> set(setting, setting.flag(), text));
    }
  }

  /**
   * A name alone asks for the user's own value, which ranks get anyway unless it describes a host.
   */
  private void export(String text, Layout layout, Map<String, String> variables) {
    String[] parts = text.split("=", 2);
    String own = UserEnvironment.read().get(text);
    if (!parts[0].matches("[A-Za-z_][A-Za-z0-9_]*")) {
      throw LaunchException.usage("-x is '" + text + "', but must be NAME or NAME=VALUE");
    } else if (parts.length == 2) {
      variables.put(parts[0], parts[1]);
    } else if (own == null) {
      note("-x " + text + " passes nothing, because that variable is not set");
    } else if (!layout.staysHere()) {
      variables.put(text, own);
    }
  }

  /** Other hosts look for it themselves. */
  private static Path directory(String text, Layout layout) {
    if (layout.staysHere() && !Files.isDirectory(Path.of(text))) {
      throw LaunchException.usage("--wdir is '" + text + "', but there is no such directory");
    }
    return Path.of(text);
  }

  /** Checks the whole, prints the notes, and returns the job. */
  JobSpec finish() {
    JobSpec job =
        new JobSpec(
            parts.stream().map(it -> new JobSpec.Part(settle(it.program()), it.layout())).toList(),
            pinning(parts.getFirst().layout().mapping()),
            hosts.access(),
            timeout,
            tagOutput);
    int ranks = parts.stream().mapToInt(part -> part.program().ranks()).sum();
    FlagValues.ranks("the number of ranks", Integer.toString(Math.max(1, ranks)));
    if (wantsReport && timeout.isEmpty()) {
      note(
          "without --timeout no state or stacks are reported; weft inspect shows them at any time");
    }
    notes.forEach(Console::print);
    return job;
  }

  /** A mapping that gives each rank several cores binds it to them, as in Open MPI. */
  private Pinning pinning(Mapping mapping) {
    boolean spreads = mapping.part() == Binding.SOCKET || mapping.part() == Binding.NUMA;
    return new Pinning(
        binding.orElse(mapping.width() > 1 ? Binding.CORE : Binding.NONE),
        spreads ? mapping.part() : Binding.NONE,
        mapping.width());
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
  static Optional<String> value(Flags flags, String name) {
    return values(flags, name).stream().reduce((_, later) -> later);
  }

  /** Every value that the flag was given, as typed. */
  static List<String> values(Flags flags, String name) {
    return flags.values(name);
  }
}

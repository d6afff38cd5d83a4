package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.valued;

import dev.weft.cli.host.Dialect;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.job.Job;
import dev.weft.cli.place.Berth;
import dev.weft.cli.place.Hostfile;
import dev.weft.cli.place.Mapping;
import dev.weft.fabric.settings.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** {@code mpjrun} and {@code mpjrun.sh}: {@code weft run} in the words of MPJ Express. */
public final class MpjrunCommand implements Command {
  private static final String ONE_MACHINE = "multicore";
  private static final List<String> CLUSTER_DEVICES =
      List.of("niodev", "hybdev", "mxdev", "native");

  /** These concern MPJ's daemons and devices. */
  private static final List<String> IGNORED_WITH_VALUE =
      List.of("-dport", "-mpjport", "-mxboardnum", "-headnodeip");

  private static final Map<String, String> REFUSED =
      Map.of(
          "--src", "every host needs the program at the same path",
          "--debug", "give the JVM's own option, -agentlib:jdwp=transport=dt_socket,server=y",
          "--profile", "use --trace",
          "--yarn", "ranks start through ssh or Slurm");

  /** The highest value that the setting takes. */
  private static final long MOST_EAGER_BYTES = 1 << 20;

  private final String name;

  public MpjrunCommand(String name) {
    this.name = name;
  }

  @Override
  public String summary() {
    return "Runs a program for MPJ Express, with its flags and without its daemons.";
  }

  private Syntax syntax() {
    Syntax syntax = new Syntax(name, "[FLAGS] [JVM OPTIONS] CLASS|-jar JAR [ARGS]", summary());
    syntax.add(
        valued("DEVICE", "-dev")
            .description("multicore (the default), or niodev or hybdev for the machines file."));
    syntax.add(
        valued("FILE", "-machinesfile").description("The hosts, one a line (default: machines)."));
    syntax.add(
        valued("BYTES", "-psl")
            .description("The largest send that does not wait (default: 128K)."));
    JobFlags.declare(syntax, /* showSettings= */ false);
    IGNORED_WITH_VALUE.forEach(word -> syntax.add(valued("VALUE", word).hidden(true)));
    REFUSED.forEach(syntax::refuse);
    syntax.footer(
        "main gets the rank, the number of ranks and the device before ARGS. MPI.Init returns ARGS.",
        "",
        "Examples:",
        "  " + name + " -np 4 Ring",
        "  " + name + " -np 8 -dev niodev -Xmx1g -cp classes Solver input.txt");
    return syntax;
  }

  @Override
  public int run(List<String> arguments) {
    Syntax syntax = syntax();
    Syntax.Parsed line =
        syntax.parse(MpjrunLine.inOrder(arguments, syntax.parse(arguments).program()));
    if (line.wantsHelp()) {
      return syntax.help();
    } else if (line.program().isEmpty()) {
      throw LaunchException.usage("there is no program to run: give a class, or -jar app.jar");
    }
    Flags flags = line.flags();
    JobFlags job = new JobFlags();
    job.setVariable(Dialect.VARIABLE, Dialect.MPJ.word());
    readDevice(flags, job);
    JobFlags.value(flags, "-psl")
        .ifPresent(text -> job.set(Setting.EAGER_LIMIT, "-psl", eagerLimit(text)));
    List<String> ignored = IGNORED_WITH_VALUE.stream().filter(flags::hasMatchedOption).toList();
    if (!ignored.isEmpty()) {
      job.note("ignoring what has no meaning in Weft: " + String.join(", ", ignored));
    }
    List<String> program = new ArrayList<>(List.of("java"));
    program.addAll(line.program());
    job.add(new Syntax.Parsed(flags, program), Mapping.BY_SLOT);
    return Job.run(job.finish());
  }

  private static void readDevice(Flags flags, JobFlags job) {
    String device = JobFlags.value(flags, "-dev").orElse(ONE_MACHINE);
    if (CLUSTER_DEVICES.contains(device)) {
      job.setVariable(Dialect.DEVICE_VARIABLE, device);
      if (flags.hasMatchedOption("-machinesfile") || !job.knowsHosts(flags)) {
        job.useHosts(machines(Path.of(JobFlags.value(flags, "-machinesfile").orElse("machines"))));
      }
    } else if (!device.equals(ONE_MACHINE)) {
      throw LaunchException.usage(
          "-dev is '" + device + "', but must be multicore, " + String.join(", ", CLUSTER_DEVICES));
    } else if (flags.hasMatchedOption("-machinesfile")) {
      job.note("-machinesfile is ignored without -dev niodev, so all ranks run on this machine");
    }
  }

  /** A line is one slot, so that the ranks are spread evenly whatever the hosts' processors. */
  private static List<Berth> machines(Path file) {
    return Hostfile.read(file).stream()
        .map(it -> new Berth(it.host(), OptionalInt.of(it.slots().orElse(1)), it.maxSlots()))
        .toList();
  }

  private static String eagerLimit(String text) {
    return text.matches("[0-9]{1,18}") && Long.parseLong(text) > MOST_EAGER_BYTES
        ? Long.toString(MOST_EAGER_BYTES)
        : text;
  }
}

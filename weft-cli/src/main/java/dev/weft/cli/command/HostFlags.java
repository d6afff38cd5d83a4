package dev.weft.cli.command;

import static dev.weft.cli.command.Syntax.repeated;
import static dev.weft.cli.command.Syntax.valued;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.place.Allocation;
import dev.weft.cli.place.Berth;
import dev.weft.cli.place.HostList;
import dev.weft.cli.place.Hostfile;
import dev.weft.cli.place.Layout;
import dev.weft.cli.place.Mapping;
import dev.weft.cli.remote.Access;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The flags that say where ranks run. */
final class HostFlags {
  private final Map<String, String> environment = UserEnvironment.read();
  private Optional<List<String>> ssh = Optional.empty();
  private Optional<List<Berth>> preset = Optional.empty();
  private Optional<Layout> first = Optional.empty();

  static void declare(Syntax syntax) {
    syntax.add(
        repeated("A:N,B:N", "--host", "-H")
            .description("The hosts, each with its number of slots."));
    syntax.add(valued("FILE", "--hostfile").description("A file of hosts, one a line."));
    syntax.add(
        valued("RULE", "--map-by").description("slot, node, ppr:N:node, socket:PE=N and so on."));
    syntax.add(valued("COMMAND", "--ssh").hidden(true));
    syntax.add(valued("N", "--npernode").hidden(true));
    List.of("-N", "--ppn").forEach(word -> syntax.alias(word, "--npernode"));
    syntax.alias("--hosts", "--host");
    syntax.alias("--machinefile", "--hostfile");
  }

  /** Whether the flags name hosts or a number of ranks. */
  static boolean sayWhere(Flags flags) {
    return Stream.of("-n", "--host", "--hostfile", "--map-by", "--npernode")
        .anyMatch(flags::hasMatchedOption);
  }

  /**
   * The layout of the next program. What its flags leave open is as for the first program.
   *
   * @param usual the mapping if there is no other
   */
  Layout read(Flags flags, Mapping usual) {
    JobFlags.value(flags, "--ssh").ifPresent(this::useSsh);
    Mapping mapping =
        JobFlags.value(flags, "--map-by")
            .map(Mapping::parse)
            .or(() -> first.map(Layout::mapping))
            .orElse(usual);
    Layout layout =
        new Layout(
            berths(flags),
            JobFlags.value(flags, "--npernode")
                .map(text -> mapping.perNode(FlagValues.ranks("--npernode", text)))
                .orElse(mapping));
    first = first.or(() -> Optional.of(layout));
    return layout;
  }

  boolean areKnown(Flags flags) {
    return flags.hasMatchedOption("--host")
        || flags.hasMatchedOption("--hostfile")
        || Allocation.isIn(environment);
  }

  void use(List<Berth> berths) {
    preset = Optional.of(berths);
  }

  void useSsh(String command) {
    if (command.isBlank()) {
      throw LaunchException.usage("--ssh is '', but must be a command, such as 'ssh -p 2222'");
    }
    // Plain ssh is the default, with the options that Weft gives it.
    ssh = Optional.of(command.equals("ssh") ? List.of() : List.of(command.strip().split("\\s+")));
  }

  private List<Berth> berths(Flags flags) {
    Optional<String> file = JobFlags.value(flags, "--hostfile");
    Optional<List<Berth>> ofFile = file.map(name -> granted(Hostfile.read(Path.of(name))));
    if (flags.hasMatchedOption("--host")) {
      HostList named =
          HostList.parse("--host", JobFlags.values(flags, "--host")).map(this::granted);
      return ofFile.map(all -> named.among(all, file.orElseThrow())).orElse(named.berths());
    }
    return ofFile
        .or(() -> preset.map(this::granted))
        .or(() -> first.map(Layout::berths))
        .orElseGet(this::unnamed);
  }

  private List<Berth> unnamed() {
    Allocation.refuseIfHeterogeneous(environment);
    return Allocation.isIn(environment) ? Allocation.read(environment) : Berth.ONLY_HERE;
  }

  private List<Berth> granted(List<Berth> wanted) {
    if (!(access() instanceof Access.Srun)) {
      return wanted;
    }
    List<Berth> nodes = Allocation.read(environment);
    return wanted.stream().map(berth -> Allocation.node(berth, nodes, environment)).toList();
  }

  Access access() {
    return ssh.isEmpty() && Allocation.isIn(environment)
        ? new Access.Srun()
        : new Access.Ssh(ssh.orElse(List.of()));
  }
}

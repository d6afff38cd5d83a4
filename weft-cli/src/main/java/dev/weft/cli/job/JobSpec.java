package dev.weft.cli.job;

import dev.weft.cli.host.Pinning;
import dev.weft.cli.host.UserEnvironment;
import dev.weft.cli.place.Berth;
import dev.weft.cli.place.HostName;
import dev.weft.cli.place.Layout;
import dev.weft.cli.program.JavaOptions;
import dev.weft.cli.program.Program;
import dev.weft.cli.remote.Access;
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
 * @param parts what to run and where; ranks are numbered through them in order
 * @param access how other hosts are reached
 * @param tagOutput whether each line of output starts with its rank
 */
public record JobSpec(
    List<Part> parts,
    Pinning pinning,
    Access access,
    Optional<Duration> timeout,
    boolean tagOutput) {
  /** As the number of a program's ranks: one for each slot. */
  public static final int ALL_SLOTS = 0;

  /** A program, and the hosts for its ranks. */
  public record Part(Program program, Layout layout) {}

  public JobSpec {
    parts = List.copyOf(parts);
  }

  /** A job of one program on this machine, with no binding, timeout or tags. */
  public static JobSpec of(Program program) {
    return new JobSpec(
        List.of(new Part(program, Layout.ONLY_HERE)),
        Pinning.NONE,
        new Access.Ssh(List.of()),
        Optional.empty(),
        /* tagOutput= */ false);
  }

  /** Every host that its ranks, or those that they spawn, may run on. */
  List<HostName> hosts() {
    return parts.stream()
        .flatMap(part -> part.layout().berths().stream())
        .map(Berth::host)
        .distinct()
        .toList();
  }

  /** The words of the programs, with a colon between two, as for mpirun. */
  List<String> command() {
    List<String> words = new ArrayList<>();
    for (Part part : parts) {
      words.add(":");
      words.addAll(part.program().words());
    }
    return words.subList(1, words.size());
  }

  /** The settings of the first program, from flags, variables and the JVM's options. */
  Settings settings() {
    Program first = parts.getFirst().program();
    Map<String, String> environment = UserEnvironment.read();
    environment.putAll(first.variables());
    try {
      return Settings.read(environment, JavaOptions.properties(first.words()));
    } catch (IllegalArgumentException badProperty) {
      // The ranks will say so.
      return Settings.read(environment, new Properties());
    }
  }
}

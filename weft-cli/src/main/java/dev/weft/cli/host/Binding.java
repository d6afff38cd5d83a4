package dev.weft.cli.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** A part of a machine, to which a rank can be confined. */
public enum Binding {
  NONE,
  HWTHREAD,
  CORE,
  SOCKET,
  NUMA;

  private static final String ALLOWED = "Cpus_allowed_list:";

  /** The processors that this process may use, in groups that share this part of the machine. */
  public List<BitSet> places() {
    try {
      return places(allowed(), Path.of("/sys/devices/system/cpu"));
    } catch (IOException e) {
      throw LaunchException.failure("cannot read the layout of the processors: " + e);
    }
  }

  List<BitSet> places(BitSet allowed, Path cpuDirectory) throws IOException {
    List<BitSet> places = new ArrayList<>();
    BitSet left = (BitSet) allowed.clone();
    while (!left.isEmpty()) {
      int cpu = left.nextSetBit(0);
      BitSet place = neighbours(cpuDirectory.resolve("cpu" + cpu));
      place.set(cpu);
      place.and(left);
      left.andNot(place);
      places.add(place);
    }
    return places;
  }

  private BitSet neighbours(Path cpu) throws IOException {
    return switch (this) {
      case NONE, HWTHREAD -> new BitSet();
      case CORE -> parse(Files.readString(cpu.resolve("topology/thread_siblings_list")));
      case SOCKET -> parse(Files.readString(cpu.resolve("topology/core_siblings_list")));
      case NUMA -> {
        try (DirectoryStream<Path> nodes = Files.newDirectoryStream(cpu, "node[0-9]*")) {
          for (Path node : nodes) {
            yield parse(Files.readString(node.resolve("cpulist")));
          }
        }
        yield SOCKET.neighbours(cpu);
      }
    };
  }

  private static BitSet allowed() throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/status"), ISO_8859_1)) {
      if (line.startsWith(ALLOWED)) {
        return parse(line.substring(ALLOWED.length()));
      }
    }
    throw new IOException("/proc/self/status has no " + ALLOWED);
  }

  /** Reads the kernel's notation, such as {@code 0-3,8}. */
  static BitSet parse(String list) {
    BitSet cpus = new BitSet();
    for (String range : list.strip().split(",", -1)) {
      String[] ends = range.split("-", -1);
      cpus.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
    }
    return cpus;
  }

  /** The word that {@code --bind-to} takes. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}

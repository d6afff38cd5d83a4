package mpi;

import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.error.Face;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What MPI tells a program about its job: the predefined attributes, and {@code INFO_ENV}. */
@Face
final class Environment {
  private Environment() {}

  /** Null if the key is not one of a communicator's predefined ones. */
  static @Nullable Integer attribute(int key) {
    return switch (key) {
      case MPI.TAG_UB -> Integer.MAX_VALUE;
      case MPI.HOST -> MPI.PROC_NULL;
      case MPI.IO -> MPI.ANY_SOURCE;
      case MPI.WTIME_IS_GLOBAL -> 0;
      case MPI.APPNUM -> program();
      case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
      case MPI.UNIVERSE_SIZE ->
          Math.max(MPI.COMM_WORLD.getSize(), Runtime.getRuntime().availableProcessors());
      default -> null;
    };
  }

  static Map<String, String> info() {
    Lineage lineage = lineage();
    List<Integer> sizes = lineage.programs();
    String[] command = System.getProperty("sun.java.command", "java").split(" ", 2);
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("command", command[0]);
    if (command.length == 2) {
      entries.put("argv", command[1].substring(0, Math.min(command[1].length(), MPI.MAX_INFO_VAL)));
    }
    entries.put("maxprocs", sizes.get(program()).toString());
    entries.put("host", MPI.getProcessorName());
    entries.put("arch", System.getProperty("os.arch").replace("amd64", "x86_64"));
    entries.put("wdir", System.getProperty("user.dir"));
    entries.put("ompi_num_apps", Integer.toString(sizes.size()));
    entries.put(
        "ompi_first_rank", spaced(IntStream.range(0, sizes.size()).mapToObj(lineage::firstRankOf)));
    entries.put("ompi_np", spaced(sizes.stream()));
    return entries;
  }

  private static Lineage lineage() {
    return Lifecycle.running().bootstrap().place().lineage();
  }

  private static int program() {
    return lineage().programOf(MPI.COMM_WORLD.getRank());
  }

  private static String spaced(Stream<Integer> numbers) {
    return numbers.map(String::valueOf).collect(Collectors.joining(" "));
  }
}

package mpi;

import dev.weft.mpi.error.Face;
import java.util.LinkedHashMap;
import java.util.Map;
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
      case MPI.WTIME_IS_GLOBAL, MPI.APPNUM -> 0;
      case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
      case MPI.UNIVERSE_SIZE ->
          Math.max(MPI.COMM_WORLD.getSize(), Runtime.getRuntime().availableProcessors());
      default -> null;
    };
  }

  static Map<String, String> info() {
    String size = Integer.toString(MPI.COMM_WORLD.getSize());
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("command", System.getProperty("sun.java.command", "java").split(" ", 2)[0]);
    entries.put("maxprocs", size);
    entries.put("host", MPI.getProcessorName());
    entries.put("arch", System.getProperty("os.arch").replace("amd64", "x86_64"));
    entries.put("wdir", System.getProperty("user.dir"));
    entries.put("ompi_num_apps", "1");
    entries.put("ompi_first_rank", "0");
    entries.put("ompi_np", size);
    return entries;
  }
}

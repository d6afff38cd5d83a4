package dev.weft.bench;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The twins in C, under the Open MPI that is installed. */
final class OpenMpi {
  /** Open MPI and UCX pick a real interface if they see one, so they get a network of their own. */
  private static final List<String> ISOLATED =
      List.of(
          "unshare",
          "--map-root-user",
          "--net",
          "sh",
          "-c",
          "ip link set lo up && exec \"$@\"",
          "sh");

  private static final String OB1 = "--mca pml ob1 --mca btl self,vader";
  private static final String OB1_TCP =
      "--mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo";

  /** Left alone, Open MPI takes UCX only for RDMA hardware. */
  private static final String UCX = "--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any";

  private static final String UCX_TCP = UCX + " -x UCX_TLS=tcp,self -x UCX_NET_DEVICES=lo";

  private OpenMpi() {}

  /** Compiles the twins in a directory, and returns Open MPI's two stacks by name. */
  static Map<String, Stack> stacks(Path directory) throws IOException {
    // Found beside ompi_info, because the first mpirun on the path may be Weft's own.
    Path bin = find("ompi_info", "openmpi-bin and libopenmpi-dev").resolveSibling("");
    find("unshare", "util-linux");
    find("ip", "iproute2");
    Path source = directory.resolve("twins.c");
    try (InputStream text = Objects.requireNonNull(OpenMpi.class.getResourceAsStream("twins.c"))) {
      Files.copy(text, source);
    }
    String program = directory.resolve("twins").toString();
    if (Stack.execute(
            List.of(bin.resolve("mpicc").toString(), "-O2", "-o", program, source.toString()))
        != 0) {
      throw new IOException("mpicc cannot compile the twins: install gcc and libopenmpi-dev");
    }
    Map<String, Stack> stacks = new LinkedHashMap<>();
    stacks.put("C, ob1", stack(bin, OB1, OB1_TCP, program));
    stacks.put("C, UCX", stack(bin, UCX, UCX_TCP, program));
    return stacks;
  }

  private static Stack stack(Path bin, String shm, String tcp, String program) {
    return (job, arguments) -> {
      List<String> command = new ArrayList<>(ISOLATED);
      command.addAll(
          List.of(bin.resolve("mpirun").toString(), "--allow-run-as-root", "--oversubscribe"));
      command.addAll(List.of((job.tcp() ? tcp : shm).split(" ", -1)));
      command.addAll(List.of("-np", Integer.toString(job.ranks()), program));
      command.addAll(arguments);
      return Stack.execute(command);
    };
  }

  private static Path find(String command, String packages) throws IOException {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(directory -> Path.of(directory, command))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "the comparison needs " + command + " on the path: install " + packages));
  }
}

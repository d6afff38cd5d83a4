package dev.weft.bench;

import dev.weft.bench.Stack.Role;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compiles the twins in C for each MPI, and knows how that MPI starts them. */
final class Twins {
  private static final List<String> SOURCES =
      List.of("twins.h", "main.c", "messages.c", "windows.c", "programs.c", "floors.c");

  /** These libraries pick a real interface if they see one, so they get a network of their own. */
  private static final List<String> ISOLATED =
      List.of(
          "unshare",
          "--map-root-user",
          "--net",
          "sh",
          "-c",
          "ip link set lo up && exec \"$@\"",
          "sh");

  private static final String OPEN_MPI = "--allow-run-as-root --oversubscribe ";
  private static final String OB1 = OPEN_MPI + "--mca pml ob1 --mca osc ^ucx --mca btl self,";
  private static final String OB1_TCP = OB1 + "tcp --mca btl_tcp_if_include lo";

  /** Left alone, Open MPI takes UCX only for RDMA hardware. */
  private static final String UCX =
      OPEN_MPI + "--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any";

  private static final String UCX_TCP = UCX + " -x UCX_TLS=tcp,self -x UCX_NET_DEVICES=lo";

  /** Left alone, Open MPI would spin on all threads of a rank, and bind them to one core. */
  private static final String THREADS = " --mca mpi_yield_when_idle 1 --bind-to none";

  private static final String MPICH = "-launcher fork -hosts 127.0.0.1 -bind-to ";
  private static final String MPICH_TCP =
      MPICH
          + "core -genv MPIR_CVAR_NOLOCAL 1 -genv FI_PROVIDER tcp -genv FI_TCP_IFACE lo"
          + " -genv UCX_TLS tcp,self -genv UCX_NET_DEVICES lo";

  private Twins() {}

  /** The two stacks of the installed Open MPI, one for each other MPI, and the floor. */
  static List<Stack> stacks(List<Path> others, Path directory) throws IOException {
    // Found beside ompi_info, because the first mpirun on the path may be Weft's own.
    Path bin = find("ompi_info", "openmpi-bin and libopenmpi-dev").resolveSibling("");
    find("unshare", "util-linux");
    find("ip", "iproute2");
    for (String name : SOURCES) {
      try (InputStream text = Objects.requireNonNull(Twins.class.getResourceAsStream(name))) {
        Files.copy(text, directory.resolve(name));
      }
    }
    Path program = compile(bin, directory);
    Function<Shape, List<String>> ob1 = openMpi(bin, OB1 + "vader", OB1_TCP, program);
    List<Stack> stacks = new ArrayList<>();
    stacks.add(new Stack("C, ob1", Role.RIVAL, ob1));
    stacks.add(new Stack("C, UCX", Role.RIVAL, openMpi(bin, UCX, UCX_TCP, program)));
    for (Path prefix : others) {
      stacks.add(other(prefix, directory));
    }
    stacks.add(new Stack("Floor", Role.FLOOR, ob1));
    return stacks;
  }

  private static Stack other(Path prefix, Path directory) throws IOException {
    Path bin = prefix.toAbsolutePath().resolve("bin");
    if (Files.isExecutable(bin.resolve("ompi_info"))) {
      String name = "Open MPI " + version(bin.resolve("ompi_info"));
      Path program = compile(bin, directory);
      return new Stack(name, Role.BYSTANDER, openMpi(bin, OB1 + "vader", OB1_TCP, program));
    }
    if (Files.isExecutable(bin.resolve("mpichversion"))) {
      String name = "MPICH " + version(bin.resolve("mpichversion"));
      Path program = compile(bin, directory);
      return new Stack(
          name, Role.BYSTANDER, shape -> command(bin, mpichFlags(shape), shape, program));
    }
    throw new IOException(bin + " has neither Open MPI's ompi_info nor MPICH's mpichversion");
  }

  private static String mpichFlags(Shape shape) {
    return switch (shape) {
      case TCP -> MPICH_TCP;
      case THREADS, CROWD -> MPICH + "none";
      case PAIR, FRESH, MIXED -> MPICH + "core";
    };
  }

  private static String version(Path tool) throws IOException {
    Process process = new ProcessBuilder(tool.toString(), "--version").start();
    String line = Objects.requireNonNullElse(process.inputReader().readLine(), "");
    return line.replaceFirst("^\\D*([0-9.]*).*", "$1");
  }

  private static Function<Shape, List<String>> openMpi(
      Path bin, String shm, String tcp, Path program) {
    return shape -> {
      String flags = shape == Shape.TCP ? tcp : shape == Shape.THREADS ? shm + THREADS : shm;
      return command(bin, flags, shape, program);
    };
  }

  private static List<String> command(Path bin, String flags, Shape shape, Path program) {
    List<String> command = new ArrayList<>(ISOLATED);
    command.add(bin.resolve("mpirun").toString());
    command.addAll(List.of(flags.split(" ", -1)));
    command.addAll(List.of("-np", Integer.toString(shape.ranks()), program.toString()));
    return command;
  }

  private static Path compile(Path bin, Path directory) throws IOException {
    Path program = Files.createTempFile(directory, "twins", "");
    List<String> command = new ArrayList<>(List.of(bin.resolve("mpicc").toString()));
    command.addAll(List.of("-O3", "-march=native", "-pthread", "-o", program.toString()));
    SOURCES.stream().filter(name -> name.endsWith(".c")).forEach(command::add);
    command.addAll(
        List.of("-lm", "-Xlinker", "-rpath", "-Xlinker", bin.resolveSibling("lib").toString()));
    ProcessBuilder compiler = new ProcessBuilder(command).directory(directory.toFile()).inheritIO();
    // The wrappers of conda-forge would ask for its own compiler.
    compiler.environment().putIfAbsent("OMPI_CC", "cc");
    compiler.environment().putIfAbsent("MPICH_CC", "cc");
    if (compiler.start().onExit().join().exitValue() != 0) {
      throw new IOException(
          command.getFirst() + " cannot compile the twins: install gcc and the MPI's headers");
    }
    return program;
  }

  private static Path find(String command, String packages) throws IOException {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(directory -> Path.of(directory, command).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "the comparison needs " + command + " on the path: install " + packages));
  }
}

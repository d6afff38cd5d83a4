package dev.weft.mpi.foreign;

import dev.weft.fabric.linux.Host;
import dev.weft.fabric.linux.InheritedSocket;
import dev.weft.fabric.linux.Libpmix;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.boot.JobVariables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Finds out from the environment which launcher has started this process. Variables outlive the
 * launcher that set them: one launcher may run inside another, and a rank's children inherit its
 * own.
 */
public final class Launchers {
  private static final String PMI_FD = "PMI_FD";
  private static final String PMI_RANK = "PMI_RANK";
  private static final String PMI_SIZE = "PMI_SIZE";
  private static final String PMIX_RANK = "PMIX_RANK";

  /** A batch script has Slurm's other variables too, and is no task. */
  private static final String SLURM_TASKS = "SLURM_STEP_NUM_TASKS";

  private static final String SYSTEM_LIBPMIX = "libpmix.so.2";
  private static final String ONLY_ONCE =
      "a process that a launcher has started opens one session in its life";

  private final Map<String, String> environment;
  private final Settings settings;
  private final Platform platform;

  private Launchers(Map<String, String> environment, Settings settings, Platform platform) {
    this.environment = environment;
    this.settings = settings;
    this.platform = platform;
  }

  /** Joins the job that the environment describes, or else a job of one rank. */
  public static Bootstrap join(
      Map<String, String> environment, Settings settings, Platform platform) throws IOException {
    // Weft's launcher may use srun, or run inside any other.
    return environment.containsKey(JobVariables.SOCKET)
        ? Bootstrap.join(environment)
        : new Launchers(environment, settings, platform).join();
  }

  private Bootstrap join() throws IOException {
    // A descriptor that is still open cannot be left over from an outer launcher, as variables can.
    if (has(PMI_FD)) {
      requireNativeCalls();
      if (new InheritedSocket(number(PMI_FD)).exists()) {
        return joinPmi1();
      } else if (!(has(PMIX_RANK) && has("OMPI_COMM_WORLD_RANK"))) {
        return aloneUnless(
            PMI_SIZE,
            "has not inherited the launcher's descriptor "
                + number(PMI_FD)
                + " ("
                + PMI_FD
                + "); have the launcher start java itself, or a shell script that does",
            PMI_FD);
      }
    }
    if (has("PMI_PORT")) {
      throw new IOException(
          "the launcher offers PMI on a port, and Weft needs a descriptor; leave out -pmi-port");
    } else if (has(PMIX_RANK)) {
      return joinPmix();
    }
    return aloneUnless(
        SLURM_TASKS,
        "srun has given it no way to find the others; use srun --mpi=pmi2 or srun --mpi=pmix",
        SLURM_TASKS);
  }

  /** Several tasks must not pass for as many jobs of one rank. */
  private Bootstrap aloneUnless(String sizeVariable, String why, String toUnset)
      throws IOException {
    if (has(sizeVariable) && number(sizeVariable) > 1) {
      throw new IOException(
          "this process is one of "
              + number(sizeVariable)
              + " tasks, but "
              + why
              + " (or unset "
              + toUnset
              + " for a job of one rank)");
    }
    return Bootstrap.join(environment);
  }

  private Bootstrap joinPmi1() throws IOException {
    int descriptor = number(PMI_FD);
    InheritedSocket socket = new InheritedSocket(descriptor);
    if (!socket.claim()) {
      throw new IOException(ONLY_ONCE);
    }
    Pmi pmi =
        new Pmi1(
            new SocketLine(socket, new InheritedSocket(descriptor)),
            number(PMI_RANK),
            number(PMI_SIZE));
    return ForeignBootstrap.join(
        pmi, Ancestors.of(environment, PMI_FD, PMI_RANK).launcher(), settings, platform);
  }

  /** Two handles on one socket, since each is for one thread. */
  private record SocketLine(InheritedSocket socket, InheritedSocket spare) implements Pmi1.Line {
    @Override
    public void write(byte[] bytes) throws IOException {
      socket.write(bytes);
    }

    @Override
    public byte[] read() throws IOException {
      return socket.read();
    }

    @Override
    public void interject(byte[] bytes) throws IOException {
      spare.write(bytes);
    }
  }

  private Bootstrap joinPmix() throws IOException {
    requireNativeCalls();
    Ancestors ancestors = Ancestors.of(environment, "PMIX_NAMESPACE", PMIX_RANK);
    if (Ancestors.libpmixOf(ancestors.wrappers()).isPresent()) {
      throw new IOException(
          "this process is a child of rank "
              + environment.get(PMIX_RANK)
              + ", and has only inherited its variables (unset "
              + PMIX_RANK
              + " for a job of one rank)");
    }
    Libpmix library = loadLibpmix(ancestors);
    if (library.isInitialized()) {
      throw new IOException(ONLY_ONCE);
    }
    return ForeignBootstrap.join(new Pmix(library), ancestors.launcher(), settings, platform);
  }

  /** No variable names the library. The launcher's own copy is sure to understand it. */
  private Libpmix loadLibpmix(Ancestors ancestors) throws IOException {
    String chosen = settings.text(Setting.PMIX_LIBRARY);
    try {
      return new Libpmix(
          !chosen.isEmpty()
              ? chosen
              : Ancestors.libpmixOf(ancestors.launchers())
                  .filter(path -> Files.isReadable(Path.of(path)))
                  .orElse(SYSTEM_LIBPMIX));
    } catch (IOException failure) {
      throw new IOException(
          "the launcher speaks PMIx, but "
              + failure.getMessage()
              + "; install libpmix (libpmix2 on Debian), or give its path in "
              + Setting.PMIX_LIBRARY.variable(),
          failure);
    }
  }

  private void requireNativeCalls() throws IOException {
    String why =
        settings.is(Setting.NATIVE, "off")
            ? Setting.NATIVE.variable() + " is off"
            : !Host.isSupported()
                ? Host.whyNot()
                : !Host.askForNativeAccess() ? "the JVM has no " + Host.nativeAccessFlag() : null;
    if (why != null) {
      throw new IOException("talking to this launcher takes native calls, but " + why);
    }
  }

  private boolean has(String variable) {
    return environment.containsKey(variable);
  }

  private int number(String variable) throws IOException {
    String value = environment.get(variable);
    if (value == null || !value.matches("\\d{1,9}")) {
      throw new IOException(
          variable
              + ", which the launcher sets, is "
              + (value == null ? "missing" : "'" + value + "'"));
    }
    return Integer.parseInt(value);
  }
}

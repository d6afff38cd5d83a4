package dev.weft.cli.host;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Where the parts of Weft are. The script that starts this JVM has found them. */
public final class Installation {
  private Installation() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "(not packaged)");
  }

  /** The jar of one of the modules that {@code libexec/build.sh} lists. */
  public static Path jar(String module) {
    for (String entry : System.getProperty("java.class.path", "").split(":", -1)) {
      if (Path.of(entry).endsWith(module + ".jar")) {
        return Path.of(entry);
      }
    }
    throw LaunchException.failure(module + ".jar is not part of this installation");
  }

  /** The jars that a program compiles and runs against. */
  public static List<Path> library(Dialect dialect) {
    return List.of(
        jar("weft-fabric"),
        jar("weft-mpi"),
        jar("weft-" + dialect.word()),
        jar("weft-ofi"),
        jar("weft-ucx"));
  }

  public static String libraryPath(Dialect dialect) {
    return String.join(":", library(dialect).stream().map(Path::toString).toList());
  }

  /** How a rank's class path starts, whatever its dialect, and what its cache is made for. */
  public static String corePath() {
    return jar("weft-fabric") + ":" + jar("weft-mpi") + ":";
  }

  /** A rank's class path with one more entry, as early as its cache allows. */
  public static String withEntry(String classPath, Path entry) {
    String core = classPath.startsWith(corePath()) ? corePath() : "";
    return core + entry + ":" + classPath.substring(core.length());
  }

  public static Path jdk() {
    return Path.of(System.getProperty("java.home"));
  }

  /** A command of the JDK, such as {@code javac}. */
  public static Path jdkTool(String name) {
    return jdk().resolve("bin").resolve(name);
  }

  /** A script in {@code libexec}. */
  public static Path script(String name) {
    return Path.of(System.getProperty("weft-cli.libexec", "libexec"), name);
  }

  /** This installation's {@code bin/weft}. */
  public static Path command() {
    return script("..").resolve("bin/weft").normalize();
  }
}

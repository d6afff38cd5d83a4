package dev.weft.cli.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds executables as a shell does. */
public final class SearchPath {
  private SearchPath() {}

  /** The launcher's own {@code PATH}. */
  public static String inherited() {
    return System.getenv().getOrDefault("PATH", "/usr/bin:/bin");
  }

  /** A tool that the launcher itself needs. */
  public static Optional<Path> tool(String name) {
    return find(name, inherited() + ":/usr/bin:/bin", Path.of("").toAbsolutePath());
  }

  /** A command that outlives the signals which a terminal sends to the launcher's process group. */
  public static List<String> inOwnSession(List<String> command) {
    return Stream.concat(tool("setsid").map(Path::toString).stream(), command.stream()).toList();
  }

  /** What a shell in the directory would run for the name. */
  public static Optional<Path> find(String name, String path, Path directory) {
    for (String entry : (name.contains("/") ? "" : path).split(":", -1)) {
      Path file = directory.resolve(entry).resolve(name);
      if (Files.isRegularFile(file) && Files.isExecutable(file)) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }
}

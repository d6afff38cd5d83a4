package dev.weft.cli.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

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

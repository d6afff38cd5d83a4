package dev.weft.cli.host;

import java.nio.file.Files;
import java.nio.file.Path;

/** The private directory of a launcher and its jobs. */
public record JobDirectory(Path path) {
  /** How the name of each starts. */
  public static final String PREFIX = "weft-";

  /** Leaves room for the directory's name and a socket's, in the 104 bytes that macOS allows. */
  private static final int MAX_PARENT_BYTES = 64;

  /** {@code TMPDIR}, if a rank in any locale can have a socket and a class path there. */
  public static Path parent() {
    String wanted = System.getenv().getOrDefault("TMPDIR", "");
    boolean usable =
        wanted.startsWith("/")
            && wanted.length() <= MAX_PARENT_BYTES
            && wanted.chars().allMatch(c -> c < 0x80 && c != ':')
            && Files.isDirectory(Path.of(wanted))
            && Files.isWritable(Path.of(wanted));
    return Path.of(usable ? wanted : "/tmp");
  }

  /** The socket on which the launcher listens to its ranks. */
  public Path control() {
    return path.resolve("control");
  }

  /** The file in which the launcher says what it runs, and what has become of each rank. */
  public Path journal() {
    return path.resolve("journal");
  }
}

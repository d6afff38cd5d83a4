package dev.weft.cli.host;

import dev.weft.mpi.boot.Entropy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** The private directory of a launcher and its jobs. */
public record JobDirectory(Path path) {
  /** How the name of each starts. */
  public static final String PREFIX = "weft-";

  /** Leaves room for the directory's name and a socket's, in the 104 bytes that macOS allows. */
  private static final int MAX_PARENT_BYTES = 64;

  /** A new name, for one that does not exist yet. */
  public static JobDirectory random() throws IOException {
    return new JobDirectory(parent().resolve(PREFIX + HexFormat.of().formatHex(Entropy.bytes(8))));
  }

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

  /** The socket through which the ranks of another host are asked: see {@code inspect.Relay}. */
  public Path relay(int host) {
    return path.resolve("host-" + host);
  }
}

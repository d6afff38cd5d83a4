package dev.weft.cli.job;

import dev.weft.mpi.boot.Entropy;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * The random names of a launcher's jobs.
 *
 * @param id that of the first job; those of spawned jobs follow on
 * @param directory where their private files are to be
 */
record JobIdentity(int id, Path directory) {
  /** Leaves room for the directory's name and the socket's, in the 104 bytes that macOS allows. */
  private static final int MAX_PARENT_BYTES = 64;

  static JobIdentity random() throws IOException {
    byte[] bytes = Entropy.bytes(12);
    return new JobIdentity(
        ByteBuffer.wrap(bytes).getInt() >>> 2,
        parent().resolve("weft-" + HexFormat.of().formatHex(bytes, 4, 12)));
  }

  /** {@code TMPDIR}, if a rank in any locale can have a socket and a class path there. */
  private static Path parent() {
    String wanted = System.getenv().getOrDefault("TMPDIR", "");
    boolean usable =
        wanted.startsWith("/")
            && wanted.length() <= MAX_PARENT_BYTES
            && wanted.chars().allMatch(c -> c < 0x80 && c != ':')
            && Files.isDirectory(Path.of(wanted))
            && Files.isWritable(Path.of(wanted));
    return Path.of(usable ? wanted : "/tmp");
  }

  Path socket() {
    return directory.resolve("control");
  }
}

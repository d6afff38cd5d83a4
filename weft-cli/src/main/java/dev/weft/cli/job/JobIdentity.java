package dev.weft.cli.job;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * The random names of a job.
 *
 * @param directory where its private files are to be
 */
record JobIdentity(int id, String secret, Path directory) {
  /** Leaves room for the directory's name and the socket's, in the 104 bytes that macOS allows. */
  private static final int MAX_PARENT_BYTES = 64;

  static JobIdentity random() throws IOException {
    byte[] bytes = new byte[32];
    // SecureRandom reads the same device, after loading the security providers.
    try (InputStream random = new FileInputStream("/dev/urandom")) {
      if (random.readNBytes(bytes, 0, bytes.length) < bytes.length) {
        throw new IOException("/dev/urandom has run dry");
      }
    }
    HexFormat hex = HexFormat.of();
    return new JobIdentity(
        ByteBuffer.wrap(bytes).getInt() & Integer.MAX_VALUE,
        hex.formatHex(bytes, 16, 32),
        parent().resolve("weft-" + hex.formatHex(bytes, 4, 12)));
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

  /** Leaves out the secret. */
  @Override
  public String toString() {
    return "job " + id + " in " + directory;
  }
}

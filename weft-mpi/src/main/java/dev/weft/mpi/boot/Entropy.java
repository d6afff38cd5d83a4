package dev.weft.mpi.boot;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Random bytes for secrets. */
public final class Entropy {
  private Entropy() {}

  /** {@code SecureRandom} reads the same device, after loading the security providers. */
  public static byte[] bytes(int count) throws IOException {
    byte[] bytes = new byte[count];
    try (InputStream random = new FileInputStream("/dev/urandom")) {
      if (random.readNBytes(bytes, 0, count) < count) {
        throw new IOException("/dev/urandom has run dry");
      }
    }
    return bytes;
  }
}

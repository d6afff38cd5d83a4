package dev.weft.tests.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of a job, seen without Weft. */
final class Disk {
  /** The system property that names the job's directory. */
  static final String DIRECTORY = "files";

  private Disk() {}

  static Path path(String name) {
    return Path.of(System.getProperty(DIRECTORY), name);
  }

  static String name(String name) {
    return path(name).toString();
  }

  static int[] ints(String name) throws IOException {
    IntBuffer all =
        ByteBuffer.wrap(Files.readAllBytes(path(name)))
            .order(ByteOrder.nativeOrder())
            .asIntBuffer();
    int[] ints = new int[all.remaining()];
    all.get(ints);
    return ints;
  }

  /** How many times this process has called the kernel to read or write anything. */
  static long systemCalls() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/io")).stream()
        .filter(line -> line.startsWith("sysc"))
        .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(' ') + 1)))
        .sum();
  }
}

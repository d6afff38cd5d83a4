package dev.weft.mpi.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Linux says of where this process runs. Elsewhere every answer is the same for all. */
public final class Machine {
  private Machine() {}

  /** The host's name, or nothing. Java's own way asks the name service, which may be slow. */
  public static String name() {
    return text("/proc/sys/kernel/hostname");
  }

  /** The same text at all processes under one running kernel, whatever their containers. */
  public static String kernel() {
    return text("/proc/sys/kernel/random/boot_id");
  }

  /** The same text at processes that have one loopback interface. */
  public static String network() {
    return kernel() + namespace("net");
  }

  /**
   * The same number at processes that can map each other's memory. They open it through procfs, so
   * they must be of one user and see each other there. A host's name says nothing of that.
   */
  public static long memory() {
    return fingerprint(
        kernel() + namespace("pid") + namespace("user") + status("Uid") + status("Gid"));
  }

  /** A field of this process's status, such as {@code Cpus_allowed}, or nothing. */
  public static String status(String field) {
    return text("/proc/self/status")
        .lines()
        .filter(line -> line.startsWith(field + ":"))
        .map(line -> line.substring(field.length() + 1).strip())
        .findFirst()
        .orElse("");
  }

  /** FNV-1a. Among thousands of hosts, two would share a hash of 32 bits too often. */
  public static long fingerprint(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }

  private static String namespace(String kind) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/ns", kind)).toString();
    } catch (IOException | UnsupportedOperationException notLinux) {
      return "";
    }
  }

  /** Not through a channel, which an interrupt would close. */
  private static String text(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException notLinux) {
      return "";
    }
  }
}

package dev.weft.tests.dynamic;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a process holds of the machine. */
record Holdings(long descriptors, long inboxes, long threads) {

  /** Counts only Weft's threads, since the JVM starts and ends its own as it likes. */
  static Holdings of(ProcessHandle process) throws IOException {
    Path home = Path.of("/proc", Long.toString(process.pid()));
    try (Stream<Path> tasks = Files.list(home.resolve("task"))) {
      return new Holdings(
          targets(home).filter(it -> it.matches("(socket|pipe|anon_inode|/memfd):.*")).count(),
          Files.readAllLines(home.resolve("maps")).stream()
              .filter(it -> it.contains("weft-inbox"))
              .count(),
          tasks
              .filter(
                  task ->
                      orNothing(() -> Files.readString(task.resolve("comm"))).startsWith("weft"))
              .count());
    }
  }

  boolean isWithin(Holdings limit) {
    return descriptors <= limit.descriptors && inboxes <= limit.inboxes && threads <= limit.threads;
  }

  /** Where this process listens, in the kernel's hexadecimal. */
  static Set<String> listeningAddresses() throws IOException {
    List<String> own = targets(Path.of("/proc/self")).toList();
    return Stream.of("tcp", "tcp6")
        .flatMap(
            table -> orNothing(() -> Files.readString(Path.of("/proc/self/net", table))).lines())
        .map(line -> line.strip().split("\\s+", -1))
        .filter(row -> row[3].equals("0A") && own.contains("socket:[" + row[9] + "]"))
        .map(row -> row[1])
        .collect(Collectors.toSet());
  }

  private static Stream<String> targets(Path home) throws IOException {
    try (Stream<Path> links = Files.list(home.resolve("fd"))) {
      return links
          .map(link -> orNothing(() -> Files.readSymbolicLink(link).toString()))
          .toList()
          .stream();
    }
  }

  private interface Reading {
    String read() throws IOException;
  }

  private static String orNothing(Reading reading) {
    try {
      return reading.read();
    } catch (IOException justGone) {
      return "";
    }
  }
}

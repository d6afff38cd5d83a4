package dev.weft.tests.transports;

import dev.weft.fabric.Endpoint;
import dev.weft.tests.ranks.Job;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The ways in which two standalone endpoints on this host can be joined. */
enum Way {
  SHM("transport=shm"),
  /** The tests of network libraries put one of those in its place. */
  TCP("transport=" + System.getProperty("weft-test.network", "tcp")),
  NIO("native=off");

  static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Words of the form NAME=VALUE. They keep to loopback. */
  final String settings;

  Way(String choice) {
    settings = choice + " tcp-include=lo connect-millis=500";
  }

  Endpoint open() {
    return Programs.open(settings);
  }

  /** A child inherits it, since the lane needs both sides. */
  private static final String REMOTE_LANE = "weft-fabric.test.force-remote-lane";

  /** The words that run a program of these tests without the launcher. */
  static List<String> java(Class<?> main, String... arguments) {
    return Stream.of(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-D" + REMOTE_LANE + "=" + Boolean.getBoolean(REMOTE_LANE)),
            Job.plainClassOptions(),
            List.of(main.getName()),
            List.of(arguments))
        .flatMap(List::stream)
        .toList();
  }
}

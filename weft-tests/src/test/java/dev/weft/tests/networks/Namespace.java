package dev.weft.tests.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.tests.Command;
import java.util.List;
import java.util.stream.Stream;

/** Runs commands where there is no network but loopback, so that no library can pick a real one. */
public final class Namespace {
  private static final List<String> ENTER =
      List.of(
          "unshare",
          "--map-root-user",
          "--net",
          "--mount",
          "sh",
          "-ec",
          "mount -t sysfs sysfs /sys; ip link set lo up; exec \"$@\"",
          "namespace");

  private Namespace() {}

  static Command command(Object... words) {
    return Command.of(Stream.concat(Stream.of(ENTER), Stream.of(words)).toArray());
  }

  public static Command weft(Object... arguments) {
    return command(Command.HOME.resolve("bin/weft"), List.of(arguments));
  }

  /**
   * Skips the test unless the library of this transport is installed, and a namespace can be made.
   */
  static void requireLibraryOf(String transport) {
    requireOne();
    String file = transport.equals("ucx") ? "libucp.so.0" : "libfabric.so.1";
    require(
        Command.of("/sbin/ldconfig", "-p").run().stdout().contains(file),
        "there is no "
            + file
            + ": install "
            + (transport.equals("ucx") ? "libucx0" : "libfabric1"));
  }

  /** Skips the test unless a namespace can be made. */
  public static void requireOne() {
    require(
        command("true").run().status() == 0,
        "this user may not make namespaces, or iproute2 is missing");
  }

  /** In CI a skip is a failure. */
  static void require(boolean isMet, String otherwise) {
    if (System.getenv("CI") != null) {
      assertThat(isMet).as(otherwise).isTrue();
    }
    assumeTrue(isMet, otherwise);
  }
}

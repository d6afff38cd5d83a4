package dev.weft.fabric;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The ways in which the tests of the public API connect endpoints. All keep to loopback. */
enum Wiring {
  SHM("transport=shm"),
  TCP("transport=" + Wiring.network()),
  NIO("native=off"),
  SMALLEST_SHM("transport=shm shm-slots=2 shm-size=1K unexpected-budget=12K spin-micros=0"),
  SHM_WITHOUT_BUDGET(
      "transport=shm shm-slots=2 shm-size=1K unexpected-budget=0 spin-micros=0 single-copy=off"),
  SMALLEST_TCP(
      "transport=" + Wiring.network() + " tcp-buffer=1K unexpected-budget=12K spin-micros=0"),
  NIO_WITHOUT_BUDGET("native=off tcp-buffer=1K unexpected-budget=0 spin-micros=0");

  private final String settings;

  Wiring(String settings) {
    this.settings = settings;
  }

  /**
   * The tests of network libraries run these tests again, with one of those in the place of TCP.
   */
  private static String network() {
    return System.getProperty("weft-test.network", "tcp");
  }

  /** Opens an endpoint, with further settings written as {@code name=value}. */
  Endpoint open(String... more) {
    Map<String, String> all = new HashMap<>(Map.of("tcp-include", "lo"));
    Stream.concat(Stream.of(settings.split(" ")), Stream.of(more))
        .map(setting -> setting.split("="))
        .forEach(setting -> all.put(setting[0], setting[1]));
    return Endpoint.open(all);
  }

  /** More bytes than the queues between two endpoints can hold. */
  int moreThanFits() {
    return this == SHM || this == TCP || this == NIO ? 48 << 20 : 1 << 20;
  }
}

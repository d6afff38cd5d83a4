package dev.weft.tests.networks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Match;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A part of the {@link Suite}: a library leaves the JVM its signals. */
class SignalChecks {
  @Test
  void nothingIsLoadedUnaskedAndEveryHandlerStaysAsItWas() throws IOException {
    Endpoint.open(Map.of("tcp-include", "lo")).close();
    assertThat(Files.readString(Path.of("/proc/self/maps")))
        .contains("libc")
        .doesNotContain("libfabric", "libucp");
    List<Long> before = handlers();
    Map<String, String> settings =
        Map.of("transport", System.getProperty("weft-test.network"), "tcp-include", "lo");
    try (Endpoint alice = Endpoint.open(settings);
        Endpoint bob = Endpoint.open(settings)) {
      alice.peer(bob.address()).send(Arena.ofAuto().allocate(1 << 20));
      bob.receive(Arena.ofAuto().allocate(1 << 20), Match.untagged()).await(Duration.ofMinutes(2));
      assertThat(handlers()).as("while it is in use").isEqualTo(before);
    }
    assertThat(handlers()).as("afterwards").isEqualTo(before);
    assertThat(before.get(/* SIGSEGV */ 11 - 1)).as("the JVM's own handler").isGreaterThan(1);
  }

  private static List<Long> handlers() {
    MemorySegment action = Arena.ofAuto().allocate(256, 8);
    return LongStream.rangeClosed(1, 31)
        .map(
            signal -> {
              assertThat((int) C.call("sigaction", signal, 0, action.address())).isZero();
              return action.get(ValueLayout.JAVA_LONG, 0);
            })
        .boxed()
        .toList();
  }
}

package dev.weft.tests.networks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Region;
import dev.weft.fabric.Request;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A part of the {@link Suite}: new pages at an old address are what a peer then reads and writes. A
 * registration that had outlived the old pages would still point the adapter at those.
 */
class MemoryChecks {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Map<String, String> SETTINGS =
      Map.of("transport", System.getProperty("weft-test.network"), "tcp-include", "lo");

  /** The second is more than one slice of a transfer. */
  @ParameterizedTest
  @ValueSource(ints = {256 << 10, (8 << 20) + 4096})
  void noRegistrationOutlivesItsPages(int bytes) {
    MemorySegment alices = C.map(0, bytes);
    MemorySegment bobs = C.map(0, bytes);
    try (Endpoint alice = Endpoint.open(SETTINGS);
        Endpoint bob = Endpoint.open(SETTINGS)) {
      Peer toBob = alice.peer(bob.address());
      for (int round = 0; round < 2; round++) {
        renew(alices, bobs, 3 * round + 1);
        Request send = toBob.send(alices);
        bob.receive(bobs, Match.untagged()).await(PATIENCE);
        send.await(PATIENCE);
        assertThat(bobs.mismatch(alices)).as("a message").isEqualTo(-1);
        try (Region region = bob.register(bobs)) {
          renew(alices, bobs, 3 * round + 2);
          toBob.region(region.key()).put(0, alices).await(PATIENCE);
          toBob.flush().await(PATIENCE);
          assertThat(bobs.mismatch(alices)).as("a put").isEqualTo(-1);
          renew(bobs, alices, 3 * round + 3);
          toBob.region(region.key()).get(0, alices).await(PATIENCE);
          toBob.flush().await(PATIENCE);
          assertThat(bobs.mismatch(alices)).as("a get").isEqualTo(-1);
        }
      }
    } finally {
      C.call("munmap", alices.address(), bytes);
      C.call("munmap", bobs.address(), bytes);
    }
  }

  private static void renew(MemorySegment source, MemorySegment sink, int seed) {
    byte[] noise = new byte[(int) source.byteSize()];
    new SplittableRandom(seed).nextBytes(noise);
    C.map(source.address(), source.byteSize()).copyFrom(MemorySegment.ofArray(noise));
    C.map(sink.address(), sink.byteSize());
  }
}

package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.transport.Mutations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The fuzz targets, under seeded properties. */
class ParsersTest {
  @Property(seed = "11", tries = 1000)
  void damagedFrames(@ForAll long seed) {
    FrameReaderTarget.check(Mutations.of(FrameReaderTarget.seeds(), seed));
  }

  @Property(seed = "12", tries = 20)
  void framesUpToTheLimit(@ForAll long seed) {
    Random random = new Random(seed);
    ByteArrayOutputStream input = new ByteArrayOutputStream();
    input.write(random.nextInt(20, 256));
    for (int i = 0; i < 5; i++) {
      byte[] payload =
          new byte[random.nextBoolean() ? 131_072 - random.nextInt(30) : random.nextInt(30)];
      random.nextBytes(payload);
      input.writeBytes(Script.join(Script.header(payload.length, i, seed, i), payload));
    }
    FrameReaderTarget.check(input.toByteArray());
  }

  @Property(seed = "13", tries = 500)
  void theAcceptorsSideOfTheHandshake(@ForAll long seed) throws IOException {
    HandshakeTarget.checkAcceptor(Mutations.of(HandshakeTarget.seeds(), seed));
  }

  @Property(seed = "14", tries = 500)
  void theDialersSideOfTheHandshake(@ForAll long seed) throws IOException {
    HandshakeTarget.checkDialer(Mutations.of(HandshakeTarget.seeds(), seed));
  }

  @Test
  void theSeedsHoldAHandshakeThatOpensEachSide() throws IOException {
    List<byte[]> seeds = HandshakeTarget.seeds().toList();
    assertThat(HandshakeTarget.checkAcceptor(seeds.get(0))).isTrue();
    assertThat(HandshakeTarget.checkDialer(seeds.get(2))).isTrue();
  }

  @Property(seed = "15", tries = 1000)
  void addresses(@ForAll long seed) throws IOException {
    AddressTarget.check(Mutations.of(AddressTarget.seeds(), seed));
  }
}

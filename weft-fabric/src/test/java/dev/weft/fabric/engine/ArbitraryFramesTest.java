package dev.weft.fabric.engine;

import dev.weft.fabric.transport.Mutations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ArbitraryFramesTest {
  @Property(seed = "17", tries = 250)
  void noFramesFromAPeerHangOrHarmTheEngine(@ForAll long first, @ForAll long second)
      throws IOException {
    ByteArrayOutputStream input = new ByteArrayOutputStream();
    input.writeBytes(Mutations.of(RogueTarget.seeds(), first));
    input.writeBytes(Mutations.of(RogueTarget.seeds(), second));
    RogueTarget.check(input.toByteArray());
  }
}

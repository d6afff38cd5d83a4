package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;

/** Traffic between real endpoints. */
final class Talk {
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private Talk() {}

  /** Sends a message that takes a rendezvous, checks it, and returns its sender as it was seen. */
  static Peer check(Peer to, Endpoint receiver) {
    byte[] sent = new byte[200_000];
    new Random(1).nextBytes(sent);
    byte[] received = new byte[sent.length];
    Request receive = receiver.receive(MemorySegment.ofArray(received), Match.untagged());
    to.send(MemorySegment.ofArray(sent)).await(PATIENCE);
    receive.await(PATIENCE);
    assertThat(Arrays.mismatch(received, sent)).isEqualTo(-1);
    return receive.peer();
  }

  static FabricException failureOf(Request request) {
    return catchThrowableOfType(FabricException.class, () -> request.await(PATIENCE));
  }
}

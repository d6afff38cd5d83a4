package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.BRIEFLY;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Samples.room;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What is refused before anything is sent. */
class BadInputTest {
  private final Endpoint endpoint = Wiring.SHM.open();
  private final Endpoint other = Wiring.SHM.open();
  private final Peer peer = endpoint.peer(other.address());
  private final RemoteRegion remote = peer.region(other.register(room(8)).key());
  private final InetSocketAddress anyPort =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @AfterEach
  void nothingWasSent() {
    try (endpoint;
        other) {
      finish(peer.flush());
      assertThat(other.peek(Match.anyTag(), Duration.ZERO)).isEmpty();
      assertThat(other.peek(Match.untagged(), Duration.ZERO)).isEmpty();
    }
  }

  private List<ThrowingCallable> usesOf(MemorySegment memory) {
    return List.of(
        () -> peer.send(memory),
        () -> peer.send(memory, 1),
        () -> endpoint.receive(memory, Match.anyTag()),
        () -> endpoint.register(memory),
        () -> remote.put(0, memory),
        () -> remote.get(0, memory));
  }

  private static void assertRefused(ThrowingCallable call, String words) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
  }

  @Test
  void memory() {
    MemorySegment memory;
    try (Arena arena = Arena.ofConfined()) {
      memory = arena.allocate(8);
      usesOf(memory).forEach(use -> assertRefused(use, "Arena.ofAuto or Arena.ofShared"));
    }
    for (ThrowingCallable use : usesOf(memory)) {
      assertThatIllegalStateException()
          .isThrownBy(use)
          .withMessage("the memory's arena has been closed");
    }
    assertRefused(() -> endpoint.receive(room(8).asReadOnly(), Match.anyTag()), "read-only");
    assertRefused(() -> remote.get(0, room(8).asReadOnly()), "read-only");
  }

  @Test
  void nulls() {
    Request request = peer.flush();
    List<ThrowingCallable> calls = new ArrayList<>(usesOf(null));
    Collections.addAll(
        calls,
        () -> Endpoint.open(null),
        () -> endpoint.peer(null),
        () -> endpoint.receive(room(8), null),
        () -> endpoint.peek(null, BRIEFLY),
        () -> endpoint.claim(Match.anyTag(), null),
        () -> endpoint.listen(null, "secret"),
        () -> endpoint.listen(anyPort, null),
        () -> endpoint.close(null),
        () -> endpoint.newCompletionQueue().poll(null),
        () -> endpoint.newDoorbell().await(null),
        () -> Match.anyTag().from(null),
        () -> peer.region(null),
        () -> request.await(null),
        () -> request.reportTo(null));
    for (ThrowingCallable call : calls) {
      assertThatNullPointerException().isThrownBy(call).withMessageMatching("[a-z]+");
    }
  }

  @Test
  void settings() {
    assertRefused(() -> Wiring.SHM.open("transprot=tcp"), "transprot is not a setting");
    assertRefused(() -> Wiring.SHM.open("shm-slots=3"), "shm-slots is '3', but must be");
    assertFails(Reason.UNAVAILABLE, () -> Wiring.SHM.open("native=off"))
        .hasMessageStartingWith("cannot open an endpoint: there is no shared memory");
    assertFails(Reason.UNAVAILABLE, () -> Wiring.TCP.open("tcp-exclude=lo"))
        .hasMessageStartingWith("cannot open an endpoint: no interface is left");
  }

  @Test
  void addressesAreCheckedAndNeverRepeated() {
    String address = other.address();
    assertThat(endpoint.peer(" " + address + "\n")).isEqualTo(peer);
    assertRefused(() -> endpoint.peer("127.0.0.1:4000"), "use Endpoint.connect");
    for (int i = "weft1:".length(); i < address.length() - 1; i++) {
      char wrong = address.charAt(i) == 'A' ? 'B' : 'A';
      for (String damaged :
          List.of(
              address.substring(0, i),
              address.substring(0, i) + wrong + address.substring(i + 1))) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> endpoint.peer(damaged))
            .withMessage("the address has been cut short or changed on its way");
      }
    }
  }

  @Test
  void anAddressWithNoTransportInCommon() {
    try (Endpoint networked = Wiring.TCP.open()) {
      assertFails(Reason.UNREACHABLE, endpoint.peer(networked.address()).flush())
          .hasMessageContaining("it cannot be reached: none of its transports");
    }
  }

  @Test
  void listeningAndConnecting() {
    InetSocketAddress unresolved = InetSocketAddress.createUnresolved("localhost", 0);
    assertRefused(() -> endpoint.listen(unresolved, "secret"), "the host localhost is unknown");
    assertRefused(() -> endpoint.listen(anyPort, ""), "the secret is empty");
    assertRefused(() -> endpoint.connect(anyPort, "", BRIEFLY), "the secret is empty");
    assertFails(Reason.UNAVAILABLE, () -> endpoint.listen(anyPort, "secret"))
        .hasMessage(
            "cannot listen on 127.0.0.1:0: that needs TCP, and the setting transport is shm");
    assertFails(Reason.UNAVAILABLE, () -> endpoint.connect(anyPort, "secret", BRIEFLY));
  }

  @Test
  void whatBelongsToAnotherEndpoint() {
    assertRefused(
        () -> other.receive(room(8), Match.anyTag().from(peer)), "is a peer of " + endpoint);
    assertRefused(() -> other.peek(Match.anyTag().from(peer), BRIEFLY), "not of " + other);
    assertRefused(() -> peer.flush().reportTo(other.newCompletionQueue()), "belongs to " + other);
    assertRefused(() -> peer.region(endpoint.register(room(8)).key()), "memory of " + endpoint);
    assertRefused(() -> peer.region(new byte[0]), "these 0 bytes are not what Region.key returns");
    assertRefused(() -> peer.region(new byte[26]), "these 26 bytes");
  }
}

package dev.weft.fabric.transport.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.FabricException.Reason;
import dev.weft.fabric.Listener;
import dev.weft.fabric.Match;
import dev.weft.fabric.Request;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A dialer's error names each address that it tried, and what happened there. */
@ParameterizedClass
@EnumSource(Mode.class)
class BadServersTest {
  private static final long WANTED = 77;

  private final Mode mode;
  private final Endpoint dialer;
  private final ServerSocket server = new ServerSocket(0, 50, Mode.LOOPBACK);
  private final InetSocketAddress place = (InetSocketAddress) server.getLocalSocketAddress();
  private final Card card = new Card(WANTED, new TcpAddress(Mode.secret(), List.of(place)));

  /** Holds a port at which nobody listens. */
  private final Socket deaf = new Socket();

  private final InetSocketAddress deafPlace;

  BadServersTest(Mode mode) throws IOException {
    this.mode = mode;
    dialer = mode.endpoint();
    server.setSoTimeout(30_000);
    deaf.bind(Mode.ANY_PORT);
    deafPlace = (InetSocketAddress) deaf.getLocalSocketAddress();
  }

  @AfterEach
  void theDialerStillWorks() throws IOException {
    try (dialer;
        server;
        deaf;
        Endpoint other = mode.endpoint()) {
      Talk.check(dialer.peer(other.address()), other);
    }
  }

  @Test
  void refusedAtOneAddressAndAnotherEndpointAtTheNext() throws IOException {
    try (Endpoint other = mode.endpoint()) {
      InetSocketAddress taken = Card.of(other).place();
      assertUnreachable(
          send(card.at(deafPlace, taken)),
          tried(deafPlace, "Connection refused")
              + ", "
              + tried(taken, "another endpoint answers there"));
    }
  }

  @Test
  void aWrongSecret() throws IOException {
    try (Endpoint other = mode.endpoint()) {
      Card right = Card.of(other);
      assertUnreachable(
          send(new Card(right.id(), new TcpAddress(Mode.secret(), right.tcp().places()))),
          tried(right.place(), "it has another secret"));
      assertThat(other.peek(Match.anyTag(), Duration.ZERO)).isEmpty();
    }
  }

  @Test
  void aWrongSecretAtAListenerLeavesTheRightOneToTry() {
    try (Endpoint other = mode.endpoint();
        Listener listener = other.listen(Mode.ANY_PORT, "right")) {
      assertThatThrownBy(() -> dialer.connect(listener.address(), "wrong", Talk.PATIENCE))
          .hasMessageEndingWith(tried(listener.address(), "it has another secret"));
      assertThat(listener.accept(Duration.ZERO)).isEmpty();
      Talk.check(dialer.connect(listener.address(), "right", Talk.PATIENCE), other);
    }
  }

  @Test
  void anotherVersion() throws IOException {
    assertAnswerIsRefused(Script.hello(WANTED, 2), "it speaks version 2 of the protocol, not 1");
  }

  @Test
  void anotherProtocol() throws IOException {
    assertAnswerIsRefused("SSH-2.0-Mock\r\n".getBytes(UTF_8), "it is not Weft");
  }

  @Test
  void aServerThatAcceptsWithoutKnowingTheSecretIsNeitherHeardNorTold() throws IOException {
    Request send = send(card);
    try (Mock mock = new Mock(server.accept())) {
      byte[] hello = mock.hear(Script.HELLO);
      mock.say(Script.hello(WANTED, 1));
      assertThat(mock.hear(Script.SIGNED))
          .isEqualTo(Script.sign(Mode.secret(), 1, hello, Script.hello(WANTED, 1)));
      mock.say(
          Script.sign(new byte[] {1}, Handshake.ACCEPTED, hello, Script.hello(WANTED, 1)),
          Script.eager(1));
      assertThat(mock.hearTheRest()).isEmpty();
    }
    assertUnreachable(send, tried(place, "it has another secret"));
    assertThat(dialer.peek(Match.anyTag(), Duration.ZERO)).isEmpty();
  }

  @Test
  void aServerThatKeepsHangingUpIsTriedFiveTimes() throws IOException {
    Request send = send(card);
    for (int i = 0; i < 5; i++) {
      try (Mock mock = new Mock(server.accept())) {
        mock.hear(Script.HELLO);
      }
    }
    assertUnreachable(send, tried(place, "it hung up"));
  }

  @Test
  void silenceAndRefusalDoNotHideAnAddressThatWorks() throws IOException {
    try (Endpoint other = mode.endpoint()) {
      Card right = Card.of(other);
      Talk.check(dialer.peer(right.at(place, deafPlace, right.place()).text()), other);
      try (Mock silent = new Mock(server.accept())) {
        assertThat(silent.hearTheRest()).hasSize(Script.HELLO);
      }
    }
  }

  @Test
  void connectGivesUpOnSilenceAtItsDeadline() {
    assertThat(
            catchThrowableOfType(
                    FabricException.class,
                    () -> dialer.connect(place, "secret", Duration.ofMillis(50)))
                .reason())
        .isEqualTo(Reason.TIMED_OUT);
  }

  private void assertAnswerIsRefused(byte[] answer, String cause) throws IOException {
    Request send = send(card);
    try (Mock mock = new Mock(server.accept())) {
      mock.hear(Script.HELLO);
      mock.say(answer);
      assertThat(mock.hearTheRest()).isEmpty();
    }
    assertUnreachable(send, tried(place, cause));
  }

  private Request send(Card to) throws IOException {
    return dialer.peer(to.text()).send(MemorySegment.ofArray(new long[1]), 1);
  }

  private static String tried(InetSocketAddress at, String cause) {
    return "127.0.0.1:" + at.getPort() + " (" + cause + ")";
  }

  private static void assertUnreachable(Request request, String tried) {
    FabricException failure = Talk.failureOf(request);
    assertThat(failure).hasMessageEndingWith("cannot be reached: tried " + tried);
    assertThat(failure.reason()).isEqualTo(Reason.UNREACHABLE);
  }
}

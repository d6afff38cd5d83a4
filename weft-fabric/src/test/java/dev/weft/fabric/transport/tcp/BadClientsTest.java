package dev.weft.fabric.transport.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.FabricException.Reason;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad client loses its own connection. A good peer, old or new, notices nothing. */
@ParameterizedClass
@EnumSource(Mode.class)
class BadClientsTest {
  private static final long STRANGER = 77;
  private static final long TAG = 5;

  private final Mode mode;
  private final Endpoint server;
  private final Endpoint friend;
  private final Card card;
  private final Mock client;

  BadClientsTest(Mode mode) throws IOException {
    this.mode = mode;
    server = mode.endpoint();
    friend = mode.endpoint();
    card = Card.of(server);
    Talk.check(friend.peer(server.address()), server);
    client = Mock.dial(card.place());
  }

  @AfterEach
  void trafficGoesOnAndNothingWasTakenFromTheClient() throws IOException {
    try (server;
        friend;
        client;
        Endpoint newcomer = mode.endpoint()) {
      Talk.check(Talk.check(friend.peer(server.address()), server), friend);
      Talk.check(newcomer.peer(server.address()), server);
      assertThat(server.peek(Match.anyTag(), Duration.ZERO)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET / HTTP/1.1\r\nHost: localhost\r\nAccept: */*\r\n\r\n", "\0\0\0\0"})
  void garbage(String text) throws IOException {
    client.say(text.getBytes(UTF_8));
    assertThat(client.hearTheRest()).hasSize(Script.HELLO);
  }

  @Test
  void anotherVersionIsToldOfThisOne() throws IOException {
    client.say(Arrays.copyOf(Script.hello(STRANGER, 2), 5));
    assertThat(client.hearTheRest()).startsWith('W', 'E', 'F', 'T', 1).hasSize(Script.HELLO);
  }

  @Test
  void aWrongSecretWithAFrameBehindIt() throws IOException {
    client.say(client.greet(STRANGER, Mode.secret()), Script.eager(TAG));
    assertRefused(client);
  }

  @Test
  void framesInPlaceOfAProof() throws IOException {
    client.greet(STRANGER, Mode.secret());
    client.say(Script.eager(TAG), Script.eager(TAG));
    assertRefused(client);
  }

  @Test
  void theServersOwnId() throws IOException {
    client.say(client.greet(card.id(), card.tcp().secret()), Script.eager(TAG));
    assertRefused(client);
  }

  @Test
  void aReplayedProof() throws IOException {
    byte[] proof = client.enter(STRANGER, card.tcp().secret());
    try (Mock replay = Mock.dial(card.place())) {
      replay.greet(STRANGER, Mode.secret());
      replay.say(proof, Script.eager(TAG));
      assertRefused(replay);
    }
    assertThat(speak().failure()).isEmpty();
  }

  @Test
  void aSecondConnectionUnderTheIdOfAPeer() throws IOException {
    client.say(client.greet(Card.of(friend).id(), card.tcp().secret()), Script.eager(TAG));
    assertThat(client.hearTheRest()).hasSize(Script.SIGNED).startsWith(Handshake.KNOWN);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, Script.HELLO, Script.HELLO + Script.SIGNED - 1})
  void aClientThatFallsSilentAfterSoManyBytes(int count) throws IOException {
    try (Endpoint impatient = mode.endpoint("connect-millis", "300");
        Mock silent = Mock.dial(Card.of(impatient).place())) {
      silent.say(Arrays.copyOf(Script.hello(STRANGER, 1), count));
      Talk.check(friend.peer(impatient.address()), impatient);
      assertThat(silent.hearTheRest()).hasSize(count < Script.HELLO ? 0 : Script.HELLO);
      Talk.check(friend.peer(impatient.address()), impatient);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"131073 | 131,073", "-1 | 4,294,967,295"})
  void anOversizedLength(int length, String inWords) throws IOException {
    client.enter(STRANGER, card.tcp().secret());
    Request waiting = server.receive(MemorySegment.NULL, Match.anyTag().from(speak()));
    client.say(Script.header(length, 1, TAG, 0));
    client.hearTheRest();
    FabricException failure = Talk.failureOf(waiting);
    assertThat(failure.reason()).isEqualTo(Reason.PEER_MISBEHAVED);
    assertThat(failure)
        .hasMessageContainingAll(
            "endpoint 0000004d", "a frame of " + inWords + " bytes, but the limit is 131,072");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 24, 31})
  void aConnectionCutInAFrame(int count) throws IOException {
    client.enter(STRANGER, card.tcp().secret());
    Request waiting =
        server.receive(MemorySegment.ofArray(new long[1]), Match.anyTag().from(speak()));
    client.say(Arrays.copyOf(Script.eager(TAG), count));
    client.hangUp();
    client.hearTheRest();
    FabricException failure = Talk.failureOf(waiting);
    assertThat(failure.reason()).isEqualTo(Reason.PEER_DIED);
    assertThat(failure).hasMessageContainingAll("endpoint 0000004d", "in the middle of a frame");

    try (Mock again = Mock.dial(card.place())) {
      again.say(again.greet(STRANGER, card.tcp().secret()), Script.eager(TAG));
      assertThat(again.hearTheRest()).hasSize(Script.SIGNED).startsWith(Handshake.LOST);
    }
  }

  /** Shows that the mock's frames are good ones, and returns the mock as the server sees it. */
  private Peer speak() throws IOException {
    client.say(Script.eager(TAG));
    return server
        .receive(MemorySegment.ofArray(new long[1]), Match.tag(TAG))
        .await(Talk.PATIENCE)
        .peer();
  }

  private static void assertRefused(Mock mock) throws IOException {
    assertThat(mock.hearTheRest())
        .isEqualTo(Arrays.copyOf(new byte[] {Handshake.WRONG_SECRET}, Script.SIGNED));
  }
}

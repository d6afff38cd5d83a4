package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.BRIEFLY;
import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Samples.LARGE;
import static dev.weft.fabric.Samples.assertSame;
import static dev.weft.fabric.Samples.longIn;
import static dev.weft.fabric.Samples.pattern;
import static dev.weft.fabric.Samples.room;
import static dev.weft.fabric.Samples.word;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fabric.FabricException.Reason;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Listen, accept and connect. */
@ParameterizedClass
@EnumSource(
    value = Wiring.class,
    names = {"TCP", "NIO", "SMALLEST_TCP"})
class ListenerTest {
  private static final String SECRET = "secret";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

  @Parameter Wiring wiring;
  private Endpoint server;
  private Endpoint client;
  private Listener listener;

  @BeforeEach
  void open() {
    server = wiring.open("transport=auto");
    client = wiring.open("transport=auto");
    listener = server.listen(ANY_PORT, SECRET);
  }

  @AfterEach
  void close() {
    assertThat(List.of(client.close(PATIENCE), server.close(PATIENCE))).containsOnly(true);
  }

  private Peer connect() {
    return client.connect(listener.address(), SECRET, PATIENCE);
  }

  @Test
  void messagesNeedNoAcceptAndOutliveTheListener() {
    Peer toServer = connect();
    Request question = server.receive(room(8), Match.untagged());
    finish(toServer.send(word(1)), question);
    assertThat(listener.accept(PATIENCE)).contains(question.peer());
    assertThat(listener.accept(BRIEFLY)).isEmpty();
    assertThat(connect()).isEqualTo(toServer).isEqualTo(client.peer(server.address()));

    listener.close();
    listener.close();
    MemorySegment answer = room(LARGE);
    finish(question.peer().send(pattern(LARGE, 1)), client.receive(answer, Match.untagged()));
    assertSame(answer, pattern(LARGE, 1));
  }

  @Test
  void aServerMaySpeakFirst() {
    Peer toServer = connect();
    Request greeting = listener.accept(PATIENCE).orElseThrow().send(word(7));
    MemorySegment buffer = room(8);
    finish(client.receive(buffer, Match.untagged().from(toServer)), greeting);
    assertThat(longIn(buffer)).isEqualTo(7);
  }

  @Test
  void aPeerKnownByItsAddressMayAlsoConnect() {
    Peer byAddress = client.peer(server.address());
    finish(byAddress.flush());
    assertThat(connect()).isEqualTo(byAddress);
    finish(byAddress.send(room(LARGE)), server.receive(room(LARGE), Match.untagged()));
  }

  @Test
  void eachOfManyClientsIsAcceptedOnce() {
    Queue<Peer> accepted = new ConcurrentLinkedQueue<>();
    List<Caller.Call> calls = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      calls.add(
          Caller.inTurn(i).start(() -> accepted.add(listener.accept(PATIENCE).orElseThrow())));
      calls.add(
          Caller.inTurn(i)
              .start(
                  () -> {
                    try (Endpoint one = wiring.open()) {
                      finish(one.connect(listener.address(), SECRET, PATIENCE).flush());
                    }
                  }));
    }
    calls.forEach(Caller.Call::join);
    assertThat(accepted).hasSize(6).doesNotHaveDuplicates();
    assertThat(listener.accept(Duration.ZERO)).isEmpty();
  }

  @Test
  void aWrongSecretIsTurnedAwayAndMayBeMended() {
    assertFails(Reason.DENIED, () -> client.connect(listener.address(), "wrong", PATIENCE))
        .hasMessageStartingWith(
            "cannot connect: tried 127.0.0.1:%d (", listener.address().getPort())
        .hasMessageContaining("secret");
    assertThat(listener.accept(Duration.ZERO)).isEmpty();
    finish(connect().flush());
  }

  @Test
  void aPortThatDoesNotListenRefuses() throws IOException {
    try (Socket bound = new Socket()) {
      bound.bind(ANY_PORT);
      InetSocketAddress address = new InetSocketAddress(LOOPBACK, bound.getLocalPort());
      assertFails(Reason.UNREACHABLE, () -> client.connect(address, SECRET, PATIENCE))
          .hasMessageMatching("cannot connect: tried 127.0.0.1:\\d+ \\(.*refused\\)");
    }
  }

  @Test
  void aPortInUseIsUnavailable() {
    assertFails(Reason.UNAVAILABLE, () -> client.listen(listener.address(), SECRET))
        .hasMessageMatching("cannot listen on 127.0.0.1:\\d+: .*in use");
  }

  @ParameterizedTest
  @EnumSource
  void aConnectToASilentPortEnds(Caller caller) throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 10, LOOPBACK);
        Endpoint patient = wiring.open("connect-millis=600000")) {
      InetSocketAddress address = new InetSocketAddress(LOOPBACK, silent.getLocalPort());
      assertFails(Reason.TIMED_OUT, () -> patient.connect(address, SECRET, BRIEFLY))
          .hasMessage(
              "cannot connect to 127.0.0.1:%d: still waiting after 10 ms", address.getPort());
      ThrowingCallable connect = () -> patient.connect(address, SECRET, PATIENCE);
      Caller.Call interrupted = caller.start(() -> assertFails(Reason.INTERRUPTED, connect));
      interrupted.asleep().thread().interrupt();
      interrupted.join();
      Caller.Call closed = caller.start(() -> assertFails(Reason.CLOSED, connect)).asleep();
      assertThat(patient.close(PATIENCE)).isTrue();
      closed.join();
    }
  }

  @ParameterizedTest
  @EnumSource
  void anAcceptEnds(Caller caller) {
    ThrowingCallable accept = () -> listener.accept(PATIENCE);
    Caller.Call interrupted = caller.start(() -> assertFails(Reason.INTERRUPTED, accept));
    interrupted.asleep().thread().interrupt();
    interrupted.join();

    Caller.Body expectClosed =
        () ->
            assertFails(Reason.CLOSED, accept)
                .hasMessageMatching("accept on .*: the listener is closed");
    Caller.Call first = caller.start(expectClosed).asleep();
    listener.close();
    first.join();

    listener = server.listen(ANY_PORT, SECRET);
    Caller.Call second = caller.start(expectClosed).asleep();
    server.close();
    second.join();
    listener.close();
    assertFails(Reason.CLOSED, () -> server.listen(ANY_PORT, SECRET));
  }

  @Test
  void aBrokenConnectionIsADeathThatNamesThePeer() throws IOException {
    Peer toServer;
    Peer toClient;
    List<Request> requests;
    try (Relay relay = new Relay(listener.address())) {
      toServer = client.connect(relay.address(), SECRET, PATIENCE);
      requests =
          List.of(
              client.receive(room(8), Match.tag(1).from(toServer)), toServer.send(room(LARGE), 1));
      toClient = server.peek(Match.tag(1), PATIENCE).orElseThrow().peer();
    }
    for (Request request : requests) {
      assertFails(Reason.PEER_DIED, request)
          .hasMessageContainingAll(server.toString(), ": it has died (");
    }
    assertThat(toServer.failure().orElseThrow()).hasMessageStartingWith(toServer + " has died (");
    assertFails(Reason.PEER_DIED, server.receive(room(LARGE), Match.tag(1).from(toClient)))
        .hasMessageContaining(client.toString());
  }

  @Test
  void aPortThatAcceptsAndSaysNothingIsGivenUp() throws IOException {
    try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Endpoint endpoint = Endpoint.open(Map.of("tcp-include", "lo", "connect-millis", "100"))) {
      assertThatThrownBy(
              () ->
                  endpoint.connect(
                      (InetSocketAddress) mute.getLocalSocketAddress(),
                      "secret",
                      Duration.ofSeconds(60)))
          .hasMessageContaining("connected, but no answer in 1000 ms");
    }
  }
}

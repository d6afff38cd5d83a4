package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Listener;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.transport.Recorder;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Which sockets an endpoint holds, and when. */
@ParameterizedClass
@EnumSource(Mode.class)
class SocketsTest {
  private final Mode mode;

  SocketsTest(Mode mode) {
    this.mode = mode;
  }

  @Test
  void aPairHasNoConnectionUntilItIsUsedAndThenOne() throws IOException {
    exercise();
    try (Endpoint a = mode.endpoint();
        Endpoint b = mode.endpoint()) {
      Set<String> before = descriptors();
      Peer toB = a.peer(b.address());
      Peer toA = b.peer(a.address());
      assertThat(a.peek(Match.anyTag(), Duration.ofMillis(20))).isEmpty();
      assertThat(descriptors()).isSubsetOf(before);
      Talk.check(toB, b);
      Talk.check(toA, a);
      assertThat(descriptors()).filteredOn(it -> !before.contains(it)).hasSize(2);
    }
  }

  @Test
  void nothingIsLeftOpen() throws IOException {
    // The JDK opens a few descriptors of its own on first use.
    exercise();
    Set<String> before = descriptors();
    exercise();
    assertThat(descriptors()).isSubsetOf(before);
  }

  @Test
  void aServerKeepsNothingOfClientsThatHaveGone() throws IOException {
    exercise();
    try (Endpoint server = mode.endpoint()) {
      Set<String> before = descriptors();
      for (int i = 0; i < 10; i++) {
        try (Endpoint client = mode.endpoint();
            Mock mock = Mock.dial(Card.of(server).place())) {
          mock.say(new byte[i]);
          Talk.check(client.peer(server.address()), server);
        }
      }
      Recorder.pollUntil(() -> before.containsAll(descriptors()));
    }
  }

  @Test
  void aClosedListenerFreesItsPortAtOnce() {
    try (Endpoint server = mode.endpoint();
        Endpoint client = mode.endpoint()) {
      Listener listener = server.listen(Mode.ANY_PORT, "secret");
      for (int i = 0; i < 200; i++) {
        listener.close();
        listener = server.listen(listener.address(), "secret");
      }
      Talk.check(client.connect(listener.address(), "secret", Talk.PATIENCE), server);
    }
  }

  @Test
  void ipv6() throws IOException {
    InetAddress loopback = InetAddress.ofLiteral("::1");
    assumeTrue(
        Interfaces.ofThisHost().stream().anyMatch(own -> own.address().equals(loopback)),
        "this host has no IPv6");
    try (Endpoint a = mode.endpoint("tcp-include", "::1");
        Endpoint b = mode.endpoint("tcp-include", "::1");
        Endpoint c = mode.endpoint();
        Listener listener = b.listen(new InetSocketAddress(loopback, 0), "secret")) {
      Peer toB = a.peer(b.address());
      assertThat(Talk.check(toB, b).toString()).contains("tcp to [::1]:");
      assertThat(toB.toString()).endsWith("tcp to [::1]:" + Card.of(b).place().getPort() + ")");
      Talk.check(c.connect(listener.address(), "secret", Talk.PATIENCE), b);
    }
  }

  /** Ends with a link, a listener, a handshake and a dial all open. */
  private void exercise() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, Mode.LOOPBACK);
        Endpoint a = mode.endpoint();
        Endpoint b = mode.endpoint();
        Mock mock = Mock.dial(b.listen(Mode.ANY_PORT, "secret").address())) {
      Talk.check(a.peer(b.address()), b);
      mock.greet(1, Mode.secret());
      InetSocketAddress place = (InetSocketAddress) silent.getLocalSocketAddress();
      assertThatThrownBy(() -> b.listen(place, "secret"))
          .hasMessageContaining("Address already in use");
      Card nobody = new Card(1, new TcpAddress(Mode.secret(), List.of(place)));
      b.peer(nobody.text()).send(MemorySegment.NULL);
      b.close(Duration.ofMillis(20));
    }
  }

  /** Each descriptor of this process that is not a file, and what it is. */
  private static Set<String> descriptors() {
    Set<String> all = new HashSet<>();
    for (File entry : new File("/proc/self/fd").listFiles()) {
      try {
        Path target = Files.readSymbolicLink(entry.toPath());
        if (!target.isAbsolute()) {
          all.add(entry.getName() + " " + target);
        }
      } catch (IOException closedMeanwhile) {
        // Such as the one that listed the directory.
      }
    }
    return all;
  }
}

package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Recorder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Plays one side of a handshake against a real transport. The link opens if and only if every byte
 * is right, and otherwise the socket is closed with nothing delivered.
 *
 * <p>An input is: how much each read takes (1 byte), a hello (32), which proof or verdict to sign
 * (1), and bytes to flip in what is signed (33). It may stop anywhere.
 */
final class HandshakeTarget {
  private static final long SELF = 5;
  private static final long PEER = 9;
  private static final int WHICH = 1 + Script.HELLO;

  private HandshakeTarget() {}

  static Stream<byte[]> seeds() {
    return Stream.of(1, 2, 16, 17, 19, 20)
        .map(
            which ->
                Script.join(
                    new byte[] {(byte) (which * which - 1)},
                    Script.hello(PEER, 1),
                    new byte[] {which.byteValue()},
                    new byte[Script.SIGNED]));
  }

  /** Returns whether the link opened. */
  static boolean checkAcceptor(byte[] input) throws IOException {
    FakeWorld world = new FakeWorld();
    try (Recorder acceptor = world.transport(SELF)) {
      FakeWorld.End client =
          world.connect(PEER, ((TcpTransport) acceptor.transport).places().getFirst());
      byte[] hello = sayHello(client, input, acceptor);
      byte[] theirs = client.hear();
      boolean right =
          isHello(hello)
              && Handshake.id(hello) != SELF
              && saySigned(client, input, hello, theirs, Handshake.OPEN);
      settle(acceptor, world);
      assertOutcome(acceptor, client, right);
      return right;
    }
  }

  /** Returns whether the link opened. */
  static boolean checkDialer(byte[] input) throws IOException {
    FakeWorld world = new FakeWorld();
    try (Recorder dialer = world.transport(SELF)) {
      FakeWorld.Door door = world.listen(PEER);
      byte[] address = new TcpAddress(Mode.secret(), List.of(door.address())).encode();
      Link link = dialer.transport.connect(PEER, address);
      dialer.links.put(PEER, link);
      dialer.poll(2);
      FakeWorld.End server = door.accept();
      byte[] theirs = server.hear();
      byte[] hello = sayHello(server, input, dialer);
      boolean wanted = isHello(hello) && Handshake.id(hello) == PEER;
      assertThat(server.hear()).as("the proof").hasSize(wanted ? Script.SIGNED : 0);
      boolean right = wanted && saySigned(server, input, theirs, hello, Handshake.ACCEPTED);
      if (!right) {
        // A dialer waits for a silent server, so this one hangs up, also on those that follow.
        server.shutDownOutput();
      }
      for (int redial = 0; redial < 8; redial++) {
        settle(dialer, world);
        door.close();
      }
      assertOutcome(dialer, server, right);
      assertThat(dialer.losses.values())
          .hasSize(right ? 0 : 1)
          .allMatch(loss -> loss.kind() == Loss.Kind.UNREACHABLE);
      return right;
    }
  }

  private static byte[] sayHello(FakeWorld.End end, byte[] input, Recorder hearer) {
    end.other.mostBytes = input.length == 0 ? 1 : 1 + Byte.toUnsignedInt(input[0]);
    byte[] hello = part(input, 1, WHICH);
    end.say(hello);
    hearer.poll(Script.HELLO + 2);
    return hello;
  }

  private static boolean isHello(byte[] hello) {
    return hello.length == Script.HELLO
        && Arrays.equals(hello, 0, 6, Script.hello(0, 1), 0, 6)
        && hello[8] >= 0;
  }

  /**
   * Says a proof or a verdict and, if that is whole, a frame. Returns whether it was the good one.
   */
  private static boolean saySigned(
      FakeWorld.End end, byte[] input, byte[] dialersHello, byte[] acceptorsHello, byte good) {
    byte[] signed = part(input, WHICH + 1, WHICH + 1 + Script.SIGNED);
    for (int i = 0; i < signed.length; i++) {
      signed[i] ^= Script.sign(Mode.secret(), input[WHICH], dialersHello, acceptorsHello)[i];
    }
    end.say(signed.length < Script.SIGNED ? signed : Script.join(signed, Script.eager(1)));
    return Arrays.equals(signed, Script.sign(Mode.secret(), good, dialersHello, acceptorsHello));
  }

  private static void settle(Recorder recorder, FakeWorld world) {
    for (int polls = 0; recorder.poll() > 0; polls++) {
      assertThat(polls).as("polls until it is quiet").isLessThan(1000);
    }
    world.nanos += TimeUnit.SECONDS.toNanos(6);
    recorder.poll(3);
  }

  private static void assertOutcome(Recorder recorder, FakeWorld.End mock, boolean right) {
    assertThat(mock.other.closed).as("hung up").isEqualTo(!right);
    assertThat(recorder.frames).hasSize(right ? 1 : 0);
    assertThat(recorder.transport.isFinished()).as("has no link").isEqualTo(!right);
    assertThat(recorder.transport.isDrained()).isTrue();
  }

  private static byte[] part(byte[] input, int from, int to) {
    return Arrays.copyOfRange(input, Math.min(from, input.length), Math.min(to, input.length));
  }
}

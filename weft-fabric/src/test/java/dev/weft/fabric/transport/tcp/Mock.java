package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;

/** One end of a connection on loopback, which a test plays by hand. */
final class Mock implements AutoCloseable {
  private final Socket socket;

  Mock(Socket socket) throws IOException {
    this.socket = socket;
    socket.setSoTimeout(30_000);
    socket.setTcpNoDelay(true);
  }

  static Mock dial(InetSocketAddress place) throws IOException {
    return new Mock(new Socket(place.getAddress(), place.getPort()));
  }

  void say(byte[]... parts) throws IOException {
    socket.getOutputStream().write(Script.join(parts));
  }

  byte[] hear(int length) throws IOException {
    byte[] bytes = socket.getInputStream().readNBytes(length);
    assertThat(bytes).hasSize(length);
    return bytes;
  }

  /** Exchanges hellos as the dialer, and returns the proof that would follow. */
  byte[] greet(long id, byte[] secret) throws IOException {
    say(Script.hello(id, 1));
    return Script.sign(secret, 1, Script.hello(id, 1), hear(Script.HELLO));
  }

  /** Goes through the whole handshake as the dialer, and returns the proof that it gave. */
  byte[] enter(long id, byte[] secret) throws IOException {
    byte[] proof = greet(id, secret);
    say(proof);
    assertThat(hear(Script.SIGNED)[0]).isEqualTo(Handshake.ACCEPTED);
    return proof;
  }

  /** All that arrives until the other side hangs up, which it must. */
  byte[] hearTheRest() throws IOException {
    ByteArrayOutputStream heard = new ByteArrayOutputStream();
    try {
      socket.getInputStream().transferTo(heard);
    } catch (SocketException reset) {
      // That is how a hang-up shows when input was left unread.
    }
    return heard.toByteArray();
  }

  void hangUp() throws IOException {
    socket.shutdownOutput();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}

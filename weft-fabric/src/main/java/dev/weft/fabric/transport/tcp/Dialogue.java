package dev.weft.fabric.transport.tcp;

import java.io.EOFException;
import java.io.IOException;

/** The turns of a handshake on one socket, in however many pieces they come and go. */
final class Dialogue {
  private static final int CAPACITY = 128;

  final Network.Socket socket;
  private final Runnable onReady;
  private final Bytes heard = new Bytes(CAPACITY);
  private final Bytes said = new Bytes(CAPACITY);

  Dialogue(Network.Socket socket, Runnable onReady) {
    this.socket = socket;
    this.onReady = onReady;
  }

  void say(byte[] bytes) throws IOException {
    said.append(bytes);
    flush();
  }

  private void flush() throws IOException {
    if (said.length() > 0) {
      socket.write(said);
    }
    socket.watch(onReady, said.length() > 0);
  }

  /** As much of a turn of this length as has arrived. Nothing beyond it is read. */
  byte[] hear(int length) throws IOException {
    flush();
    if (socket.read(heard, length - heard.length()) < 0) {
      throw new EOFException("it hung up");
    }
    byte[] bytes = new byte[heard.length()];
    heard.buffer.get(0, bytes);
    heard.end %= length;
    return bytes;
  }

  /** Says a last word, if the socket will take it, and hangs up. */
  void end(byte[] bytes) {
    try (socket) {
      say(bytes);
    } catch (IOException _) {
      // The other side has gone already.
    }
  }
}

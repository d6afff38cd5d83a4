package dev.weft.mpi.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mpi.boot.ControlMessage.Verb;
import java.io.Closeable;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Locale;

/**
 * Requests and replies over the launcher's socket. The channel does not block, because a blocking
 * one is closed for good when a thread that the application has interrupted uses it.
 */
final class ControlChannel implements Closeable {
  private final SocketChannel channel;
  private final Selector selector;
  private final SelectionKey key;
  private final ByteBuffer reply = ByteBuffer.allocate(ControlMessage.MAX_LINE_BYTES);
  private boolean interrupted;

  ControlChannel(String socket) throws IOException {
    boolean wasInterrupted = Thread.interrupted();
    try {
      channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
    } catch (IOException failure) {
      throw new IOException(
          "the launcher does not answer at " + socket + ": " + failure.getMessage(), failure);
    } finally {
      restoreInterrupt(wasInterrupted);
    }
    selector = Selector.open();
    key = channel.configureBlocking(false).register(selector, 0);
  }

  /** Sends a request and returns the reply. A refusal is thrown, with the launcher's reason. */
  synchronized ControlMessage ask(Verb verb, String... fields) throws IOException {
    interrupted = false;
    try {
      ByteBuffer request = ByteBuffer.wrap(ControlMessage.of(verb, fields).encode());
      if (request.remaining() > ControlMessage.MAX_LINE_BYTES) {
        throw new IOException(
            String.format(
                Locale.ROOT,
                "the request to the launcher takes %,d bytes, but the limit is %,d",
                request.remaining(),
                ControlMessage.MAX_LINE_BYTES));
      }
      for (channel.write(request); request.hasRemaining(); channel.write(request)) {
        await(SelectionKey.OP_WRITE);
      }
      ControlMessage answer = readReply();
      if (answer.verb() == Verb.REFUSED) {
        throw new IOException(answer.field(0));
      }
      return answer;
    } finally {
      restoreInterrupt(interrupted);
    }
  }

  private ControlMessage readReply() throws IOException {
    reply.clear();
    while (reply.position() == 0 || reply.get(reply.position() - 1) != '\n') {
      await(SelectionKey.OP_READ);
      if (!reply.hasRemaining() || channel.read(reply) < 0) {
        throw new IOException("the launcher has hung up");
      }
    }
    try {
      return ControlMessage.parse(new String(reply.array(), 0, reply.position() - 1, UTF_8));
    } catch (IllegalArgumentException garbled) {
      throw new IOException("the launcher's reply is garbled", garbled);
    }
  }

  private void await(int readiness) throws IOException {
    interrupted |= Thread.interrupted();
    key.interestOps(readiness);
    selector.select();
    selector.selectedKeys().clear();
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      selector.close();
    }
  }

  private static void restoreInterrupt(boolean wasInterrupted) {
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }
}

package dev.weft.cli.inspect;

import dev.weft.cli.place.Berth;
import dev.weft.cli.trunk.Splice;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/**
 * The way to the ranks of another host. A client connects to that host's socket in the launcher's
 * directory, and sends the numbers of a job and a rank. From then on it talks to that rank.
 */
public final class Relay {
  /** What takes a client on from there. */
  public interface Line {
    void join(SocketChannel client, int job, int rank);
  }

  private Relay() {}

  /** Serves a socket for as long as this process lives. */
  public static void listen(Path socket, Line line) throws IOException {
    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    listener.bind(UnixDomainSocketAddress.of(socket), Berth.MAX_RANKS);
    Splice.acceptAll(
        listener,
        client -> {
          try (client) {
            DataInputStream in = new DataInputStream(Channels.newInputStream(client));
            line.join(client, in.readInt(), in.readInt());
          } catch (IOException gone) {
            // It no longer wants an answer.
          }
        });
  }

  static void askFor(SocketChannel relay, int job, int rank) throws IOException {
    relay.write(ByteBuffer.allocate(2 * Integer.BYTES).putInt(job).putInt(rank).flip());
  }
}

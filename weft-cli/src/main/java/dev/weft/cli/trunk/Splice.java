package dev.weft.cli.trunk;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** Joins a socket to a strand, so that the socket's peer talks to the other side of the trunk. */
public final class Splice {
  private Splice() {}

  /** Copies both ways, and closes both when either side has ended. */
  public static void run(SocketChannel socket, Strand strand) {
    Thread.startVirtualThread(
        () -> {
          try (strand) {
            Channels.newInputStream(socket).transferTo(strand.out());
          } catch (IOException ended) {
            // To the other side a failure is an end like any other.
          }
        });
    try (socket) {
      strand.in().transferTo(Channels.newOutputStream(socket));
    } catch (IOException ended) {
      // As above.
    }
  }

  /** Hands each connection to a thread of its own, until the listener is closed. */
  public static void acceptAll(ServerSocketChannel listener, Consumer<SocketChannel> serve) {
    Thread.startVirtualThread(
        () -> {
          // Closing it on a failure turns clients away, who would otherwise wait.
          try (listener) {
            while (true) {
              SocketChannel socket = listener.accept();
              Thread.startVirtualThread(() -> serve.accept(socket));
            }
          } catch (IOException closed) {
            // The job is over.
          }
        });
  }
}

package dev.weft.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Runs two jobs side by side, and lets them take short turns. Both then see the same machine, which
 * they would not if one ran after the other.
 */
final class Duel {
  /** A job that asks for its turns at the socket. */
  interface Side {
    void run() throws IOException;
  }

  private Duel() {}

  /** Returns when both have ended. A turn is a byte to rank 0, and ends with a byte from it. */
  static void run(Path socket, List<Side> sides) throws IOException {
    List<CompletableFuture<Void>> jobs = new ArrayList<>();
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(socket));
      sides.forEach(side -> jobs.add(start(side, server)));
      try (SocketChannel first = server.accept();
          SocketChannel second = server.accept()) {
        for (boolean goesOn = true; goesOn; ) {
          goesOn = giveTurn(first);
          goesOn &= giveTurn(second);
        }
      } catch (IOException oneHasEnded) {
        // Its status says whether it has failed.
      }
    } finally {
      Files.deleteIfExists(socket);
    }
    try {
      CompletableFuture.allOf(jobs.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof UncheckedIOException cause
          ? new IOException(cause.getMessage(), cause)
          : new IOException(failure);
    }
  }

  /** Closes the server afterwards, so that nobody waits for a job that has failed to start. */
  private static CompletableFuture<Void> start(Side side, ServerSocketChannel server) {
    return CompletableFuture.runAsync(
        () -> {
          try (server) {
            side.run();
          } catch (IOException failure) {
            throw new UncheckedIOException(failure.getMessage(), failure);
          }
        },
        Thread::startVirtualThread);
  }

  private static boolean giveTurn(SocketChannel rank) throws IOException {
    rank.write(ByteBuffer.allocate(1));
    return rank.read(ByteBuffer.allocate(1)) > 0;
  }
}

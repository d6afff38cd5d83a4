package dev.weft.cli.job;

import dev.weft.cli.place.Berth;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Listens on the job's socket, and gives each connection a thread, which ends with its rank. */
final class ControlServer implements AutoCloseable {
  private final ServerSocketChannel listener;
  private final BiConsumer<InputStream, OutputStream> service;
  private final Consumer<Event> events;

  ControlServer(BiConsumer<InputStream, OutputStream> service, Consumer<Event> events)
      throws IOException {
    this.service = service;
    this.events = events;
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  }

  void start(Path socket) throws IOException {
    listener.bind(UnixDomainSocketAddress.of(socket), Berth.MAX_RANKS);
    Thread.ofPlatform().daemon().name("weft-control").start(this::accept);
  }

  private void accept() {
    try {
      while (true) {
        SocketChannel channel = listener.accept();
        Thread.ofPlatform().daemon().name("weft-connection").start(() -> serve(channel));
      }
    } catch (ClosedChannelException over) {
      // The job has ended.
    } catch (IOException e) {
      String words = "cannot accept a rank's connection: " + e.getMessage();
      events.accept(new Event.Stopped(Verdict.of(Verdict.FAILURE, words)));
    }
  }

  private void serve(SocketChannel channel) {
    try (channel) {
      service.accept(Channels.newInputStream(channel), Channels.newOutputStream(channel));
    } catch (IOException closedAnyway) {
      // Nothing was buffered.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}

package dev.weft.cli.job;

import dev.weft.cli.output.Console;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** Listens on the job's socket, and gives each connection a thread, which ends with its rank. */
final class ControlServer implements AutoCloseable {
  private final ServerSocketChannel listener;
  private final JobIdentity identity;
  private final Family family;
  private final Spawner spawner;
  private final Console console;
  private final Consumer<Event> events;

  ControlServer(JobIdentity identity, Family family, Console console, Consumer<Event> events)
      throws IOException {
    this.identity = identity;
    this.family = family;
    this.spawner = new Spawner(identity, family, console, events);
    this.console = console;
    this.events = events;
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  }

  void start() throws IOException {
    listener.bind(UnixDomainSocketAddress.of(identity.socket()), JobSpec.MAX_RANKS);
    Thread.ofPlatform().daemon().name("weft-control").start(this::accept);
  }

  private void accept() {
    try {
      while (true) {
        SocketChannel channel = listener.accept();
        ControlConnection connection = new ControlConnection(family, spawner, console, events);
        Thread.ofPlatform().daemon().name("weft-connection").start(() -> connection.serve(channel));
      }
    } catch (ClosedChannelException over) {
      // The job has ended.
    } catch (IOException e) {
      String words = "cannot accept a rank's connection: " + e.getMessage();
      events.accept(new Event.Stopped(Verdict.of(Verdict.FAILURE, words)));
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}

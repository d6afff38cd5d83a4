package dev.weft.fabric;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Carries one TCP connection on loopback. Closing it breaks the connection, as a death would. */
final class Relay implements AutoCloseable {
  private final ServerSocket front = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();

  Relay(InetSocketAddress destination) throws IOException {
    Caller.PLATFORM.start(
        () -> {
          Socket client = front.accept();
          Socket server = new Socket(destination.getAddress(), destination.getPort());
          sockets.addAll(List.of(client, server));
          Caller.PLATFORM.start(() -> server.getInputStream().transferTo(client.getOutputStream()));
          client.getInputStream().transferTo(server.getOutputStream());
        });
  }

  InetSocketAddress address() {
    return new InetSocketAddress(front.getInetAddress(), front.getLocalPort());
  }

  @Override
  public void close() throws IOException {
    front.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}

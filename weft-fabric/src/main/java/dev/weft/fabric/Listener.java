package dev.weft.fabric;

import dev.weft.fabric.engine.Events;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.tcp.Port;
import dev.weft.fabric.transport.tcp.TcpAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** An address at which an endpoint takes connections, from {@link Endpoint#listen}. */
public final class Listener implements AutoCloseable {
  private final Endpoint endpoint;
  private final Port port;

  Listener(Endpoint endpoint, Port port) {
    this.endpoint = endpoint;
    this.port = port;
  }

  /** The address, with the port that was chosen. */
  public InetSocketAddress address() {
    return port.address();
  }

  /**
   * The next peer that has connected, or empty if none did in time. Peers connect, and their
   * messages arrive, whether or not this is called. One that connects again is given again.
   *
   * @throws FabricException if the listener or its endpoint is closed
   */
  public Optional<Peer> accept(Duration timeout) {
    long timeoutNanos = Arguments.nanos(timeout);
    Events events = endpoint.engine.events();
    Long arrival =
        events.awaitContact(
            () -> port.isClosed() ? Long.valueOf(PeerId.ANY) : port.takeArrival(), timeoutNanos);
    if (arrival != null && arrival != PeerId.ANY) {
      return Optional.of(new Peer(endpoint, arrival));
    }
    Supplier<String> what = () -> "accept on " + TcpAddress.format(address());
    if (arrival != null || !events.isOpen()) {
      throw new FabricException(
          FabricException.Reason.CLOSED, null, what.get() + ": the listener is closed");
    }
    endpoint.checkNotInterrupted(what, timeoutNanos);
    return Optional.empty();
  }

  /** Stops listening. Peers that have connected stay connected. */
  @Override
  public void close() {
    endpoint
        .engine
        .events()
        .awaitContact(
            () -> {
              port.close();
              return port;
            },
            0);
  }
}

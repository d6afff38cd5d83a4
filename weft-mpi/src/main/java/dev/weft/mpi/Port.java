package dev.weft.mpi;

import dev.weft.mpi.dynamic.OpenPort;

/**
 * A place at which a communicator can {@linkplain Communicator#accept accept} another, of the same
 * job or of any other that can reach it. From {@link Session#openPort}.
 */
public final class Port implements AutoCloseable {
  final OpenPort open;

  Port(OpenPort open) {
    this.open = open;
  }

  /**
   * What {@link Communicator#connect} needs: one word of ASCII. It holds the port's secret, so pass
   * it on as you would a password.
   */
  public String name() {
    return open.name();
  }

  /**
   * Fails every connect and accept that waits at this port, or comes later. Communicators that were
   * made through it stay open. Closing again does nothing.
   */
  @Override
  public void close() {
    open.close();
  }
}

package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Sleeper;
import dev.weft.fabric.transport.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Sockets that never block, and word of which are ready. A socket stays ready until it is served.
 */
interface Network extends AutoCloseable {
  int BACKLOG = 4096;

  /**
   * One end of a connection. Reads and writes throw {@link SocketTimeoutException} once the kernel
   * has given up on the other host.
   */
  interface Socket extends AutoCloseable {
    /** Runs an action whenever the socket has input or an error, or else room if that is asked. */
    void watch(Runnable onReady, boolean room);

    /** Whether connecting has succeeded. Throws if it has failed. */
    boolean isConnected() throws IOException;

    /** Appends at most so many bytes, and counts them. Returns -1 at the end of the stream. */
    int read(Bytes into, int most) throws IOException;

    /** Consumes as many bytes as the socket takes. */
    void write(Bytes from) throws IOException;

    /** Writes the bytes and then, if it can, raw memory. Returns how much of the latter went. */
    default int write(Bytes from, long address, int length) throws IOException {
      write(from);
      return 0;
    }

    /**
     * Writes, if it can, raw memory in chunks, each after its header. The headers lie side by side
     * from offset 0. Returns how many bytes of both went.
     */
    default int writeChunks(Bytes headers, long address, int length, int chunk) throws IOException {
      return 0;
    }

    void shutDownOutput() throws IOException;

    InetSocketAddress remote();

    /** Asked at regular times, and only of a connection to another host. */
    default Vitals vitals() {
      return Vitals.UNKNOWN;
    }

    @Override
    void close();
  }

  /** A socket that listens. */
  interface Acceptor extends AutoCloseable {
    InetSocketAddress address();

    /** Runs an action whenever a client waits, or with null, does not. */
    void watch(@Nullable Runnable onReady);

    @Nullable Socket accept() throws IOException;

    @Override
    void close();
  }

  Acceptor listen(InetSocketAddress address) throws IOException;

  /** Starts to connect. The socket has room once that has succeeded or failed. */
  Socket connect(InetSocketAddress address) throws IOException;

  /** Runs the actions of the sockets that are ready, and counts them. */
  int dispatch();

  /** As {@link Transport#descriptor}. */
  default int descriptor() {
    return Transport.NO_DESCRIPTOR;
  }

  /** As {@link Transport#sleeper}. */
  default @Nullable Sleeper sleeper() {
    return null;
  }

  /** Says whether some thread may be in the sleeper. */
  default void setArmed(boolean armed) {}

  @Override
  void close();
}

package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.linux.Epoll;
import dev.weft.fabric.linux.Sockets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sockets of the C library under one epoll instance, which the endpoint can sleep on beside shm.
 */
final class LinuxNetwork implements Network {
  private final Sockets sockets = new Sockets();
  private final Epoll epoll = new Epoll();
  private final int sendBufferBytes;
  private final HostTimeout timeout;

  /** Indexed by descriptor. */
  private @Nullable Runnable[] actions = new Runnable[64];

  LinuxNetwork(int sendBufferBytes, HostTimeout timeout) throws IOException {
    this.timeout = timeout;
    this.sendBufferBytes = sendBufferBytes;
  }

  @Override
  public Acceptor listen(InetSocketAddress address) throws IOException {
    return new Listening(sockets.listen(address, BACKLOG));
  }

  @Override
  public Socket connect(InetSocketAddress address) throws IOException {
    return new Connected(sockets.connect(address), address);
  }

  @Override
  public int dispatch() {
    int ready = epoll.poll();
    for (int i = 0; i < ready; i++) {
      // An earlier action may have closed this socket, and even reused its number: all can bear a
      // call for nothing.
      Runnable action = actions[epoll.ready(i)];
      if (action != null) {
        action.run();
      }
    }
    return ready;
  }

  @Override
  public int descriptor() {
    return epoll.descriptor();
  }

  @Override
  public void close() {
    epoll.close();
  }

  private abstract class Watched implements AutoCloseable {
    final int descriptor;
    private int events = Epoll.NOTHING;
    private boolean closed;

    Watched(int descriptor) throws IOException {
      this.descriptor = descriptor;
      if (descriptor >= actions.length) {
        actions = Arrays.copyOf(actions, 2 * descriptor);
      }
      try {
        epoll.add(descriptor, events);
      } catch (IOException failure) {
        sockets.close(descriptor);
        throw failure;
      }
    }

    final void set(@Nullable Runnable action, int wanted) {
      actions[descriptor] = action;
      if (wanted != events) {
        events = wanted;
        epoll.change(descriptor, wanted);
      }
    }

    @Override
    public final void close() {
      if (!closed) {
        closed = true;
        actions[descriptor] = null;
        epoll.remove(descriptor);
        sockets.close(descriptor);
      }
    }
  }

  private final class Listening extends Watched implements Acceptor {
    private final InetSocketAddress address;

    Listening(int descriptor) throws IOException {
      super(descriptor);
      address = sockets.localAddress(descriptor);
    }

    @Override
    public InetSocketAddress address() {
      return address;
    }

    @Override
    public void watch(@Nullable Runnable onReady) {
      set(onReady, onReady == null ? Epoll.NOTHING : Epoll.READABLE);
    }

    @Override
    public @Nullable Socket accept() throws IOException {
      int accepted = sockets.accept(descriptor);
      if (accepted == Sockets.NONE) {
        return null;
      }
      InetSocketAddress remote;
      try {
        remote = sockets.remoteAddress(accepted);
      } catch (IOException alreadyReset) {
        sockets.close(accepted);
        return null;
      }
      return new Connected(accepted, remote);
    }
  }

  private final class Connected extends Watched implements Socket {
    private final InetSocketAddress remote;

    Connected(int descriptor, InetSocketAddress remote) throws IOException {
      super(descriptor);
      this.remote = remote;
      sockets.tune(descriptor, sendBufferBytes);
      if (HostTimeout.appliesTo(remote)) {
        sockets.keepAlive(
            descriptor, timeout.probeSeconds(), timeout.probes(), timeout.retryMillis());
      }
    }

    @Override
    public void watch(Runnable onReady, boolean room) {
      set(onReady, Epoll.READABLE | (room ? Epoll.WRITABLE : 0));
    }

    @Override
    public boolean isConnected() throws IOException {
      return sockets.isConnected(descriptor);
    }

    @Override
    public int read(Bytes into, int most) throws IOException {
      int read = sockets.read(descriptor, into.address + into.end, Math.min(most, into.room()));
      into.end += Math.max(0, read);
      return read;
    }

    @Override
    public void write(Bytes from) throws IOException {
      from.start += sockets.write(descriptor, from.address + from.start, from.length());
    }

    @Override
    public int write(Bytes from, long address, int length) throws IOException {
      int written =
          sockets.write(descriptor, from.address + from.start, from.length(), address, length);
      int buffered = Math.min(written, from.length());
      from.start += buffered;
      return written - buffered;
    }

    @Override
    public int writeChunks(Bytes headers, long address, int length, int chunk) throws IOException {
      return sockets.writeChunks(
          descriptor, headers.address, Wire.HEADER_BYTES, address, length, chunk);
    }

    @Override
    public void shutDownOutput() throws IOException {
      sockets.shutDownOutput(descriptor);
    }

    @Override
    public InetSocketAddress remote() {
      return remote;
    }

    @Override
    public Vitals vitals() {
      return sockets
          .info(descriptor)
          .map(info -> new Vitals(Integer.toUnsignedLong(info.segmentsIn()), info.isAnswerOwed()))
          .orElse(Vitals.UNKNOWN);
    }
  }
}

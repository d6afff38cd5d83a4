package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.platform.Sleeper;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketOption;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sockets of java.nio, for any system. The endpoint sleeps in the selector, which keeps other
 * threads out meanwhile: they leave the looking to the sleeper, and wake it when they change a key.
 */
final class NioNetwork implements Network, Sleeper {
  private final Selector selector = Selector.open();
  private final int sendBufferBytes;
  private final HostTimeout timeout;
  private final SocketTable table;
  private final List<SelectionKey> ready = new ArrayList<>();
  private final Consumer<SelectionKey> collect = ready::add;
  private boolean armed;

  NioNetwork(int sendBufferBytes, HostTimeout timeout, Platform platform) throws IOException {
    this.timeout = timeout;
    this.table = new SocketTable(platform);
    this.sendBufferBytes = sendBufferBytes;
  }

  @Override
  public Acceptor listen(InetSocketAddress address) throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open();
    try {
      return new Listening(channel.bind(address, BACKLOG));
    } catch (IOException | RuntimeException failure) {
      throw closing(channel, failure);
    }
  }

  @Override
  public Socket connect(InetSocketAddress address) throws IOException {
    SocketChannel channel = SocketChannel.open();
    try {
      Socket socket = new Connected(channel, address);
      channel.connect(address);
      return socket;
    } catch (IOException | RuntimeException failure) {
      throw closing(channel, failure);
    }
  }

  /** A family of addresses that the system lacks is an unchecked exception with no message. */
  private IOException closing(Closeable channel, Exception failure) {
    discard(channel);
    return failure instanceof IOException checked
        ? checked
        : new IOException(failure.toString(), failure);
  }

  private void discard(Closeable channel) {
    try {
      channel.close();
    } catch (IOException _) {
      // There is nothing more to do with it.
    }
    keysChanged();
  }

  /**
   * A closed channel keeps its port until the next selection. The sleeper, which {@link #discard}
   * has woken, soon lets this one in. If it was not yet asleep, it needs the wake-up again.
   */
  private void releaseClosed() {
    try {
      selector.selectNow(_ -> {});
    } catch (IOException _) {
      // The next selection will report it.
    }
    keysChanged();
  }

  private void keysChanged() {
    if (armed) {
      selector.wakeup();
    }
  }

  @Override
  public int dispatch() {
    if (armed) {
      return 0;
    }
    ready.clear();
    try {
      selector.selectNow(collect);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    for (int i = 0; i < ready.size(); i++) {
      if (ready.get(i).isValid() && ready.get(i).attachment() instanceof Runnable action) {
        action.run();
      }
    }
    return ready.size();
  }

  @Override
  public Sleeper sleeper() {
    return this;
  }

  @Override
  public void setArmed(boolean armed) {
    this.armed = armed;
  }

  @Override
  public void sleep(long timeoutNanos) {
    try {
      selector.select(_ -> {}, timeoutNanos == Platform.FOREVER ? 0 : timeoutNanos / 1_000_000 + 1);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void wake(Thread sleeping) {
    selector.wakeup();
  }

  @Override
  public void close() {
    armed = false;
    discard(selector);
    table.close();
  }

  private void watch(SelectionKey key, @Nullable Runnable action, int wanted) {
    key.attach(action);
    if (key.isValid() && key.interestOps() != wanted) {
      key.interestOps(wanted);
      keysChanged();
    }
  }

  private final class Listening implements Acceptor {
    private final ServerSocketChannel channel;
    private final SelectionKey key;
    private final InetSocketAddress address;

    Listening(ServerSocketChannel channel) throws IOException {
      this.channel = channel;
      key = channel.configureBlocking(false).register(selector, 0);
      address = (InetSocketAddress) channel.getLocalAddress();
    }

    @Override
    public InetSocketAddress address() {
      return address;
    }

    @Override
    public void watch(@Nullable Runnable onReady) {
      NioNetwork.this.watch(key, onReady, onReady == null ? 0 : SelectionKey.OP_ACCEPT);
    }

    @Override
    public @Nullable Socket accept() throws IOException {
      SocketChannel accepted = channel.accept();
      try {
        return accepted == null
            ? null
            : new Connected(accepted, (InetSocketAddress) accepted.getRemoteAddress());
      } catch (IOException alreadyReset) {
        discard(accepted);
        return null;
      }
    }

    @Override
    public void close() {
      discard(channel);
      releaseClosed();
    }
  }

  private final class Connected implements Socket {
    private final SocketChannel channel;
    private final SelectionKey key;
    private final InetSocketAddress remote;
    private final Retries retries = new Retries(table, this::tableKey);

    Connected(SocketChannel channel, InetSocketAddress remote) throws IOException {
      this.channel = channel;
      this.remote = remote;
      key = channel.configureBlocking(false).register(selector, 0);
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);

      if (sendBufferBytes > 0) {
        channel.setOption(StandardSocketOptions.SO_SNDBUF, sendBufferBytes);
      }
      if (HostTimeout.appliesTo(remote)) {
        keepAlive();
      }
    }

    private void keepAlive() throws IOException {
      channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
      // These are declared in a module that may be absent, so they are found by name.
      for (SocketOption<?> option : channel.supportedOptions()) {
        switch (option.name()) {
          case "TCP_KEEPIDLE", "TCP_KEEPINTERVAL" -> set(option, timeout.probeSeconds());
          case "TCP_KEEPCOUNT" -> set(option, timeout.probes());
          default -> {}
        }
      }
    }

    private <T> void set(SocketOption<T> option, int value) throws IOException {
      channel.setOption(option, option.type().cast(value));
    }

    @Override
    public void watch(Runnable onReady, boolean room) {
      int connected = SelectionKey.OP_READ | (room ? SelectionKey.OP_WRITE : 0);
      NioNetwork.this.watch(
          key, onReady, channel.isConnectionPending() ? SelectionKey.OP_CONNECT : connected);
    }

    @Override
    public boolean isConnected() throws IOException {
      return channel.finishConnect();
    }

    @Override
    public int read(Bytes into, int most) throws IOException {
      try {
        int read = channel.read(into.window(into.end, into.end + Math.min(most, into.room())));
        into.end += Math.max(0, read);
        retries.hasRead |= read > 0;
        return read;
      } catch (IOException failure) {
        throw classified(failure);
      }
    }

    @Override
    public void write(Bytes from) throws IOException {
      try {
        from.start += channel.write(from.window(from.start, from.end));
        retries.hasWritten = true;
      } catch (IOException failure) {
        throw classified(failure);
      }
    }

    /** The JDK has only the C library's words for a kernel that has given up. */
    private static IOException classified(IOException failure) {
      String words = String.valueOf(failure.getMessage());
      return words.matches(".*(timed out|No route to host|is unreachable|Host is down).*")
          ? new SocketTimeoutException(words)
          : failure;
    }

    @Override
    public Vitals vitals() {
      return retries.look();
    }

    private SocketTable.Key tableKey() {
      return new SocketTable.Key(channel.socket().getLocalPort(), remote);
    }

    @Override
    public void shutDownOutput() throws IOException {
      channel.shutdownOutput();
    }

    @Override
    public InetSocketAddress remote() {
      return remote;
    }

    @Override
    public void close() {
      discard(channel);
    }
  }
}

package dev.weft.fabric.linux;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteOrder;
import java.util.Optional;

/** TCP sockets that never block. An error's message is the C library's words for its cause. */
public final class Sockets extends Downcalls {
  /** What {@link #accept} returns when no connection waits. */
  public static final int NONE = -1;

  public static final int MOST_CHUNKS = 16;

  private static final short AF_INET = 2;
  private static final short AF_INET6 = 10;
  private static final int SOCK_STREAM = 1;
  private static final int SHUT_WR = 1;
  private static final int MSG_NOSIGNAL = 0x4000;

  private static final int EAGAIN = 11;
  private static final int ENETUNREACH = 101;
  private static final int ECONNABORTED = 103;
  private static final int ETIMEDOUT = 110;
  private static final int EHOSTDOWN = 112;
  private static final int EHOSTUNREACH = 113;
  private static final int EINPROGRESS = 115;

  private static final int SOL_SOCKET = 1;
  private static final int SO_REUSEADDR = 2;
  private static final int SO_ERROR = 4;
  private static final int SO_SNDBUF = 7;
  private static final int SO_KEEPALIVE = 9;
  private static final int IPPROTO_TCP = 6;
  private static final int TCP_NODELAY = 1;
  private static final int TCP_KEEPIDLE = 4;
  private static final int TCP_KEEPINTVL = 5;
  private static final int TCP_KEEPCNT = 6;
  private static final int TCP_INFO = 11;
  private static final int TCP_RTO_MAX_MS = 44;

  // sockaddr_in and sockaddr_in6, at the start of the scratch, with room for a length behind them.
  private static final long PORT_OFFSET = 2;
  private static final long V4_OFFSET = 4;
  private static final long V6_OFFSET = 8;
  private static final long SCOPE_OFFSET = 24;
  private static final int ADDRESS_BYTES = 28;
  private static final long LENGTH_OFFSET = 32;
  private static final ValueLayout.OfShort PORT = JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN);

  // struct msghdr at the start of the scratch, and two iovecs for each chunk behind it.
  private static final long VECTORS_FIELD = 16;
  private static final long COUNT_FIELD = 24;
  private static final long VECTORS_OFFSET = 64;

  private static final MemorySegment RECV = find("recv");
  private static final MemorySegment SEND = find("send");
  private static final MemorySegment SENDMSG = find("sendmsg");

  private final MemorySegment message = arena.allocate(VECTORS_OFFSET + 32 * MOST_CHUNKS, 8);
  private final MemorySegment info = arena.allocate(TcpInfo.BYTES, 8);

  public int listen(InetSocketAddress address, int backlog) throws IOException {
    int socket = open(address);
    set(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    if ((int) call(find("bind"), socket, encode(address), ADDRESS_BYTES, 0, 0, 0) < 0
        || (int) call(find("listen"), socket, backlog, 0, 0, 0, 0) < 0) {
      throw closing(socket);
    }
    return socket;
  }

  /** Starts to connect. The socket becomes writable when that has succeeded or failed. */
  public int connect(InetSocketAddress address) throws IOException {
    int socket = open(address);
    if ((int) call(find("connect"), socket, encode(address), ADDRESS_BYTES, 0, 0, 0) < 0
        && errno() != EINPROGRESS) {
      throw closing(socket);
    }
    return socket;
  }

  /** Whether a socket has connected. Throws if it never will. */
  public boolean isConnected(int socket) throws IOException {
    scratch.set(JAVA_INT, 0, 0);
    call(find("getsockopt"), socket, SOL_SOCKET, SO_ERROR, scratch.address(), length(4), 0);
    int error = scratch.get(JAVA_INT, 0);
    if (error != 0) {
      throw new IOException(describe(error));
    }
    return (int)
            call(find("getpeername"), socket, scratch.address(), length(ADDRESS_BYTES), 0, 0, 0)
        == 0;
  }

  public int accept(int listener) throws IOException {
    int socket = (int) call(find("accept4"), listener, 0, 0, O_NONBLOCK | O_CLOEXEC, 0, 0);
    if (socket < 0 && errno() != EAGAIN && errno() != ECONNABORTED) {
      throw new IOException(describe(errno()));
    }
    return Math.max(socket, NONE);
  }

  /**
   * Sends without delay.
   *
   * @param sendBufferBytes 0 leaves it to the kernel
   */
  public void tune(int socket, int sendBufferBytes) {
    set(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    if (sendBufferBytes > 0) {
      set(socket, SOL_SOCKET, SO_SNDBUF, sendBufferBytes);
    }
  }

  /**
   * Probes an idle connection, and ends it when so many probes have had no answer.
   *
   * @param retryMillis the longest pause between retries, which Linux heeds from 6.15 on
   */
  public void keepAlive(int socket, int probeSeconds, int probes, int retryMillis) {
    set(socket, IPPROTO_TCP, TCP_KEEPIDLE, probeSeconds);
    set(socket, IPPROTO_TCP, TCP_KEEPINTVL, probeSeconds);
    set(socket, IPPROTO_TCP, TCP_KEEPCNT, probes);
    set(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
    set(socket, IPPROTO_TCP, TCP_RTO_MAX_MS, retryMillis);
  }

  /** Empty if the kernel does not tell all of it. */
  public Optional<TcpInfo> info(int socket) {
    long length = length(TcpInfo.BYTES);
    int result =
        (int) call(find("getsockopt"), socket, IPPROTO_TCP, TCP_INFO, info.address(), length, 0);
    return result == 0 && scratch.get(JAVA_INT, LENGTH_OFFSET) == TcpInfo.BYTES
        ? Optional.of(TcpInfo.of(info))
        : Optional.empty();
  }

  public InetSocketAddress localAddress(int socket) throws IOException {
    checked("getsockname", socket, scratch.address(), length(ADDRESS_BYTES), 0);
    return decode();
  }

  public InetSocketAddress remoteAddress(int socket) throws IOException {
    checked("getpeername", socket, scratch.address(), length(ADDRESS_BYTES), 0);
    return decode();
  }

  /** Returns the bytes read, which may be none, or -1 at the end of the stream. */
  public int read(int socket, long address, int bytes) throws IOException {
    long read = call(RECV, socket, address, bytes, 0, 0, 0);
    return read == 0 ? -1 : moved(read);
  }

  /** Returns the bytes written, which may be none. */
  public int write(int socket, long address, int bytes) throws IOException {
    return moved(call(SEND, socket, address, bytes, MSG_NOSIGNAL, 0, 0));
  }

  /** Writes from two places as if they were one. */
  public int write(int socket, long first, int firstBytes, long second, int secondBytes)
      throws IOException {
    return writeChunks(socket, first, firstBytes, second, secondBytes, secondBytes);
  }

  /** Writes at most {@link #MOST_CHUNKS} chunks of some data, each after the next header. */
  public int writeChunks(
      int socket, long headers, int headerBytes, long data, int dataBytes, int chunkBytes)
      throws IOException {
    int chunks = dataBytes == 0 ? 1 : Math.ceilDiv(dataBytes, chunkBytes);
    message.set(JAVA_LONG, VECTORS_FIELD, message.address() + VECTORS_OFFSET);
    message.set(JAVA_LONG, COUNT_FIELD, 2L * chunks);
    for (long i = 0; i < chunks; i++) {
      long at = VECTORS_OFFSET + 32 * i;
      message.set(JAVA_LONG, at, headers + i * headerBytes);
      message.set(JAVA_LONG, at + 8, headerBytes);
      message.set(JAVA_LONG, at + 16, data + i * chunkBytes);
      message.set(JAVA_LONG, at + 24, Math.min(chunkBytes, dataBytes - i * chunkBytes));
    }
    return moved(call(SENDMSG, socket, message.address(), MSG_NOSIGNAL, 0, 0, 0));
  }

  public void shutDownOutput(int socket) throws IOException {
    checked("shutdown", socket, SHUT_WR, 0, 0);
  }

  private int moved(long result) throws IOException {
    if (result < 0 && errno() != EAGAIN && errno() != EINTR) {
      throw failure(errno());
    }
    return (int) Math.max(0, result);
  }

  /** A kernel that gives up on a connection reports the last trouble with its route, if any. */
  private IOException failure(int errno) {
    return switch (errno) {
      case ETIMEDOUT, ENETUNREACH, EHOSTDOWN, EHOSTUNREACH ->
          new SocketTimeoutException(describe(errno));
      default -> new IOException(describe(errno));
    };
  }

  private int open(InetSocketAddress address) throws IOException {
    int family = address.getAddress() instanceof Inet6Address ? AF_INET6 : AF_INET;
    return checked("socket", family, SOCK_STREAM | O_NONBLOCK | O_CLOEXEC, 0, 0);
  }

  private IOException closing(int socket) {
    IOException failure = new IOException(describe(errno()));
    close(socket);
    return failure;
  }

  private void set(int socket, int level, int option, int value) {
    scratch.set(JAVA_INT, 0, value);
    call(find("setsockopt"), socket, level, option, scratch.address(), 4, 0);
  }

  private long length(int bytes) {
    scratch.set(JAVA_INT, LENGTH_OFFSET, bytes);
    return scratch.address() + LENGTH_OFFSET;
  }

  private long encode(InetSocketAddress address) {
    scratch.fill((byte) 0);
    scratch.set(JAVA_SHORT, 0, AF_INET);
    scratch.set(PORT, PORT_OFFSET, (short) address.getPort());
    long offset = V4_OFFSET;
    if (address.getAddress() instanceof Inet6Address v6) {
      scratch.set(JAVA_SHORT, 0, AF_INET6);
      scratch.set(JAVA_INT, SCOPE_OFFSET, v6.getScopeId());
      offset = V6_OFFSET;
    }
    scratch.asSlice(offset).copyFrom(MemorySegment.ofArray(address.getAddress().getAddress()));
    return scratch.address();
  }

  private InetSocketAddress decode() throws IOException {
    MemorySegment bytes =
        scratch.get(JAVA_SHORT, 0) == AF_INET6
            ? scratch.asSlice(V6_OFFSET, 16)
            : scratch.asSlice(V4_OFFSET, 4);
    return new InetSocketAddress(
        InetAddress.getByAddress(bytes.toArray(JAVA_BYTE)),
        Short.toUnsignedInt(scratch.get(PORT, PORT_OFFSET)));
  }
}

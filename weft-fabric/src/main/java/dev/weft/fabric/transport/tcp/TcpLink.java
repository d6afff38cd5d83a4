package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one connection to a peer, which carries frames both ways. It is full until it is open. */
final class TcpLink implements Link, Runnable {
  private static final int EAGER_BYTES = 64 * 1024;

  final long peer;

  /** Whether the engine has this link. */
  boolean known;

  /** Whether it is in the queue of links that need serving. */
  boolean queued;

  private final TcpLinks links;
  private final int maxPayloadBytes;
  private final FrameReader reader;
  private final FrameWriter writer;
  private Network.@Nullable Socket socket;
  private String route = "tcp";
  private @Nullable Loss loss;

  /** Only a link to another host has one. */
  private @Nullable Vigil vigil;

  /** Why writing failed. What has arrived is still read, since it may end with a goodbye. */
  private @Nullable IOException writeFailure;

  private boolean finishing;
  private boolean shutDown;
  private boolean dropped;

  TcpLink(long peer, TcpLinks links, BytesPool pool, int maxPayloadBytes) {
    this.peer = peer;
    this.links = links;
    this.maxPayloadBytes = maxPayloadBytes;
    this.reader = new FrameReader(pool);
    this.writer = new FrameWriter(pool, maxPayloadBytes);
  }

  /** Takes over a connection, whose handshake may still owe its last bytes. */
  void open(Network.Socket connected, byte[] preamble) {
    socket = connected;
    route = "tcp to " + TcpAddress.format(connected.remote());
    if (HostTimeout.appliesTo(connected.remote())) {
      vigil = new Vigil(links.timeout.nanos());
    }
    writer.beginWith(preamble);
    run();
  }

  boolean isOpen() {
    return socket != null;
  }

  @Override
  public Offer offer(int control, long word0, long word1, Span payload, long from, int length) {
    Objects.checkIndex(length, maxPayloadBytes + 1);
    if (finishing) {
      return Offer.CLOSED;
    }
    if (socket == null || writeFailure != null) {
      return Offer.FULL;
    }
    try {
      boolean taken = writer.offer(socket, control, word0, word1, payload, from, length);
      socket.watch(this, writer.hasUnsent());
      return taken ? Offer.ACCEPTED : Offer.FULL;
    } catch (IOException failure) {
      stopWriting(failure);
      return Offer.FULL;
    }
  }

  @Override
  public long offerChunks(int control, long word0, Span payload, long from, long to) {
    if (finishing || socket == null || writeFailure != null || to - from <= maxPayloadBytes) {
      return 0;
    }
    try {
      long taken = writer.offerChunks(socket, control, word0, payload, from, to);
      socket.watch(this, writer.hasUnsent());
      return taken;
    } catch (IOException failure) {
      stopWriting(failure);
      return 0;
    }
  }

  @Override
  public boolean gainsFromBatches() {
    return socket != null;
  }

  @Override
  public Offer offerForLater(int control, long word0, long word1, Span payload, int length) {
    boolean isOpen = !finishing && socket != null && writeFailure == null;
    return isOpen && writer.append(control, word0, word1, payload, length)
        ? Offer.ACCEPTED
        : offer(control, word0, word1, payload, 0, length);
  }

  @Override
  public void flush() {
    if (writer.hasUnsent()) {
      run();
    }
  }

  /** The socket is ready for something. */
  @Override
  public void run() {
    if (socket != null && writeFailure == null) {
      try {
        writer.flush(socket);
        socket.watch(this, writer.hasUnsent());
        if (finishing && !shutDown && !writer.hasUnsent()) {
          shutDown = true;
          socket.shutDownOutput();
        }
      } catch (IOException failure) {
        stopWriting(failure);
      }
    }
    links.queue(this);
  }

  /** Gives up on a host that has stopped answering. Returns whether to look again later. */
  boolean keepVigil(long nowNanos) {
    if (socket == null || vigil == null || writeFailure != null) {
      return false;
    }
    if (vigil.findsDead(socket.vitals(), nowNanos)) {
      stopWriting(new SocketTimeoutException());
    }
    return true;
  }

  private void stopWriting(IOException failure) {
    writeFailure = failure;
    writer.clear();
    links.queue(this);
  }

  /** Reads if it must, and delivers at most one frame. Returns whether it did anything. */
  boolean serve(TransportListener listener) {
    if (socket == null) {
      return false;
    }
    if (dropped) {
      lose(new Loss(Loss.Kind.CLOSED, ""));
      return true;
    }
    try {
      if (!reader.hasFrame() && reader.fill(socket) == 0) {
        if (writeFailure != null) {
          throw writeFailure;
        }
        return false;
      }
    } catch (ProtocolException broken) {
      lose(new Loss(Loss.Kind.MISBEHAVED, String.valueOf(broken.getMessage())));
    } catch (IOException ended) {
      // The kernel reports its giving up once, perhaps to a write. A read then sees only an end.
      boolean isSilent =
          ended instanceof SocketTimeoutException || writeFailure instanceof SocketTimeoutException;
      String detail =
          isSilent && vigil != null
              ? links.timeout.describe(socket.remote())
              : String.valueOf(ended.getMessage());
      lose(new Loss(Loss.Kind.DIED, detail));
    }
    if (reader.hasFrame()) {
      reader.deliver(peer, listener);
    }
    return true;
  }

  /** Whether it needs serving again although no input may come. */
  boolean hasWork() {
    return socket != null && (dropped || reader.hasWork() || writeFailure != null);
  }

  boolean hasUnsent() {
    return writer.hasUnsent();
  }

  /**
   * Sends what is left and then the end of the stream. The link is lost when the peer answers with
   * its own end: closing any sooner could reset the connection, and destroy frames on their way.
   */
  void finish() {
    finishing = true;
    run();
  }

  /** Takes effect at the next poll, since a frame of this link may be being delivered. */
  @Override
  public void drop() {
    dropped = true;
    links.queue(this);
  }

  @Override
  public boolean lingers() {
    return finishing && socket != null;
  }

  void lose(Loss cause) {
    if (loss == null) {
      loss = cause;
      close();
      links.onLost(this, cause);
    }
  }

  void close() {
    if (socket != null) {
      socket.close();
      socket = null;
    }
    reader.clear();
    writer.clear();
  }

  @Override
  public int maxPayloadBytes() {
    return maxPayloadBytes;
  }

  @Override
  public int chunkBytes() {
    return maxPayloadBytes;
  }

  @Override
  public int eagerBytes() {
    return EAGER_BYTES;
  }

  @Override
  public @Nullable BulkLane bulk() {
    return null;
  }

  @Override
  public String route() {
    return route;
  }
}

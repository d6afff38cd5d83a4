package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** Where an endpoint listens, and the secret that opens it. All calls need the engine's lock. */
public final class Port implements Switchboard.Timed {
  /** The most clients that may be proving themselves at once. The oldest then makes way. */
  private static final int MOST_ADMISSIONS = 1024;

  /** How long to stop accepting when the process is out of descriptors. */
  private static final long PAUSE_NANOS = 100_000_000;

  final byte[] secret;
  private final Switchboard board;
  private final Network.Acceptor acceptor;

  /** The peers that have connected and have not been taken, if anybody wants to know. */
  private final @Nullable SequencedSet<Long> arrivals;

  private boolean closed;

  Port(Switchboard board, InetSocketAddress address, byte[] secret, boolean keepsArrivals)
      throws IOException {
    this.board = board;
    this.secret = secret;
    this.arrivals = keepsArrivals ? new LinkedHashSet<>() : null;
    acceptor = board.network.listen(address);
    acceptor.watch(this::accept);
    board.ports.add(this);
  }

  public InetSocketAddress address() {
    return acceptor.address();
  }

  private void accept() {
    try {
      Network.Socket socket = acceptor.accept();
      if (socket != null) {
        if (board.admissions.size() >= MOST_ADMISSIONS) {
          board.admissions.getFirst().drop();
        }
        new Admission(board, this, socket).start();
      }
    } catch (IOException outOfResources) {
      acceptor.watch(null);
      board.wakeIn(PAUSE_NANOS);
    }
  }

  @Override
  public long expire(long nowNanos) {
    acceptor.watch(this::accept);
    return Platform.FOREVER;
  }

  void onArrival(long peer) {
    // The engine must have the link by the time that anybody learns of the peer.
    board.links.tell(
        listener -> {
          if (arrivals != null) {
            arrivals.add(peer);
            listener.onContact();
          }
        });
  }

  /** The peer that has waited longest to be taken, or null. */
  public @Nullable Long takeArrival() {
    return arrivals == null || arrivals.isEmpty() ? null : arrivals.removeFirst();
  }

  public boolean isClosed() {
    return closed;
  }

  /** Stops listening. Peers that have connected stay connected. */
  public void close() {
    closed = true;
    acceptor.close();
    board.ports.remove(this);
    for (Admission admission : List.copyOf(board.admissions)) {
      if (admission.port.equals(this)) {
        admission.drop();
      }
    }
  }
}

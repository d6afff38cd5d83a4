package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.TransportListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** An endpoint's links, which take turns, and what the engine has yet to be told of them. */
final class TcpLinks implements Switchboard.Timed {
  final HostTimeout timeout;

  private final BytesPool pool = new BytesPool();
  private final int maxPayloadBytes;
  private final Map<Long, TcpLink> live = new HashMap<>();

  /** Frames to or from these may have been lost, so they cannot start again where they were. */
  private final Set<Long> lost = new HashSet<>();

  private final List<TcpLink> open = new ArrayList<>();
  private final ArrayDeque<TcpLink> ready = new ArrayDeque<>();
  private final ArrayDeque<Consumer<TransportListener>> notices = new ArrayDeque<>();

  /** When the hosts were last looked at. Other timers are no reason to do that more often. */
  private long lookedNanos;

  private boolean keepsVigil;

  TcpLinks(int maxPayloadBytes, HostTimeout timeout) {
    this.timeout = timeout;
    this.maxPayloadBytes = maxPayloadBytes;
  }

  /** The link to a peer that has not been lost, which is made if there is none. */
  TcpLink to(long peer) {
    return live.computeIfAbsent(peer, _ -> new TcpLink(peer, this, pool, maxPayloadBytes));
  }

  boolean isOpen(long peer) {
    TcpLink link = live.get(peer);
    return link != null && link.isOpen();
  }

  boolean isLost(long peer) {
    return lost.contains(peer);
  }

  void open(long peer, Network.Socket socket, byte[] preamble) {
    TcpLink link = to(peer);
    open.add(link);
    link.open(socket, preamble);
    tell(
        listener -> {
          if (!link.known) {
            link.known = true;
            listener.onLink(peer, link);
          }
        });
  }

  /** Looks whether the hosts of the links still answer, for as long as any is another host. */
  @Override
  public long expire(long nowNanos) {
    long leftNanos = timeout.lookNanos() - (nowNanos - lookedNanos);
    if (keepsVigil && leftNanos > 0) {
      return leftNanos;
    }
    lookedNanos = nowNanos;
    keepsVigil = false;
    for (TcpLink link : open) {
      keepsVigil |= link.keepVigil(nowNanos);
    }
    return keepsVigil ? timeout.lookNanos() : Platform.FOREVER;
  }

  /** Gives up on a link that is still waiting for its connection, if there is one. */
  void abandon(long peer, String why) {
    TcpLink link = live.get(peer);
    if (link != null && !link.isOpen()) {
      link.lose(new Loss(Loss.Kind.UNREACHABLE, why));
    }
  }

  void onLost(TcpLink link, Loss loss) {
    live.remove(link.peer);
    open.remove(link);
    lost.add(link.peer);
    tell(listener -> listener.onLost(link.peer, loss));
  }

  /** Keeps a notice for the next poll. Notices go ahead of frames. */
  void tell(Consumer<TransportListener> notice) {
    notices.addLast(notice);
  }

  void queue(TcpLink link) {
    if (!link.queued) {
      link.queued = true;
      ready.addLast(link);
    }
  }

  int openCount() {
    return open.size();
  }

  /** Queues the only open link, unless it waits for room: a read is the quickest way to ask it. */
  boolean queueTheOnly() {
    boolean alone = open.size() == 1 && !open.getFirst().hasUnsent();
    if (alone) {
      queue(open.getFirst());
    }
    return alone;
  }

  boolean hasWork() {
    return !ready.isEmpty() || !notices.isEmpty();
  }

  /** Gives one notice or delivers at most one frame, and returns whether it did anything. */
  boolean serve(TransportListener listener) {
    if (!notices.isEmpty()) {
      notices.removeFirst().accept(listener);
      return true;
    }
    for (TcpLink link; (link = ready.pollFirst()) != null; ) {
      link.queued = false;
      try {
        if (link.serve(listener)) {
          return true;
        }
      } finally {
        if (link.hasWork()) {
          queue(link);
        }
      }
    }
    return false;
  }

  boolean hasNotices() {
    return !notices.isEmpty();
  }

  void finish() {
    List.copyOf(open).forEach(TcpLink::finish);
  }

  void close() {
    open.forEach(TcpLink::close);
  }
}

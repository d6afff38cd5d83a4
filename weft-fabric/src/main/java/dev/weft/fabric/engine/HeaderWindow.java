package dev.weft.fabric.engine;

import dev.weft.fabric.transport.PeerId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Bounds the announcements that wait at a receiver, which cost memory and no credit. A sender that
 * has made a window of them asks for the next, and keeps its later sends to itself meanwhile. The
 * receiver agrees when few are left, or when it waits for a message that may be among those kept.
 */
final class HeaderWindow {
  static final int SIZE = 1024;

  private final Outbox outbox;

  /** The peers that have asked, and have had no answer. */
  private final Set<Peer> asking = new LinkedHashSet<>();

  HeaderWindow(Outbox outbox) {
    this.outbox = outbox;
  }

  // The sender's side.

  /** Whether a send may be announced now. If not, a frame will come that says so. */
  boolean admits(Peer peer) {
    if (peer.announcementsLeft > 0 || peer.unreachable != null) {
      return true;
    }
    if (!peer.awaitsWindow) {
      peer.awaitsWindow = true;
      outbox.control(peer, Frames.MORE, 0, 0);
    }
    return peer.unreachable != null;
  }

  static void onGoOn(Peer peer) {
    peer.awaitsWindow = false;
    peer.announcementsLeft += SIZE;
  }

  /** Lets every queued send go, for the sake of something that must not wait for a receive. */
  static void waive(Peer peer) {
    peer.announcementsLeft = Math.max(peer.announcementsLeft, peer.sends.size());
  }

  /** The same, and makes room for the send that is about to join the queue. */
  static void waiveForOneMore(Peer peer) {
    peer.announcementsLeft = Math.max(peer.announcementsLeft, peer.sends.size() + 1);
  }

  // The receiver's side.

  void onMore(Peer peer, boolean isAwaited) {
    asking.add(peer);
    if (isAwaited || peer.headers < SIZE) {
      agree(peer);
    }
  }

  void onHeaderGone(Peer peer) {
    if (peer.headers == SIZE - 1) {
      agree(peer);
    }
  }

  /** Follows a receive or a probe that has found no message. */
  void onUnmatched(long source) {
    if (!asking.isEmpty()) {
      for (Peer peer : List.copyOf(asking)) {
        if (source == PeerId.ANY || source == peer.id) {
          agree(peer);
        }
      }
    }
  }

  private void agree(Peer peer) {
    if (asking.remove(peer)) {
      outbox.control(peer, Frames.GO_ON, 0, 0);
    }
  }
}

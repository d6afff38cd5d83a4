package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;

/**
 * Puts frames on links, and remembers the peers that have frames waiting. Control frames pass
 * through here at once or queue ahead of all data, and never need credit.
 */
final class Outbox {

  private final long[] extraWords = new long[Frames.EXTRA_WORDS];
  private final Span extra = Span.of(extraWords);
  private final ArrayDeque<Peer> backlog = new ArrayDeque<>();

  /** Offers a frame. After {@link Offer#CLOSED}, {@link Peer#unreachable} says why. */
  Offer offer(Peer peer, int control, long word0, long word1, Span payload, long from, int length) {
    // Even a peer that has been expelled is told that it will get no answers.
    Link link = control == Frames.GOODBYE ? peer.link : peer.openLink();
    if (link == null) {
      return Offer.CLOSED;
    }
    Offer outcome = link.offer(control, word0, word1, payload, from, length);
    if (outcome == Offer.ACCEPTED && Frames.isCounted(control)) {
      peer.framesSent++;
    } else if (outcome == Offer.CLOSED && peer.unreachable == null) {
      peer.unreachable = Failure.of(Failure.Kind.PEER_CLOSED, peer.id);
    }
    return outcome;
  }

  /** Offers a frame whose payload, if its kind has one, is three more words. */
  Offer offerWords(Peer peer, int control, long word0, long word1, long a, long b, long c) {
    int kind = control & Frames.KIND_MASK;
    extraWords[0] = a;
    extraWords[1] = b;
    extraWords[2] = c;
    int length = Frames.hasExtraWords(kind) ? Frames.EXTRA_BYTES : 0;
    return offer(peer, control, word0, word1, extra, 0, length);
  }

  /** The same, with the key of a remote lane after the words. */
  Offer offerWords(Peer peer, int control, long word0, long word1, long a, long b, byte[] key) {
    ByteBuffer payload =
        ByteBuffer.allocate(Frames.EXTRA_BYTES + key.length).order(ByteOrder.nativeOrder());
    payload.putLong(a).putLong(b).putLong(BulkLane.NO_KEY).put(key);
    return offer(peer, control, word0, word1, Span.of(payload.array()), 0, payload.capacity());
  }

  void control(Peer peer, int control, long word0, long word1) {
    control(peer, control, word0, word1, 0, 0, 0);
  }

  /** Sends a control frame now or later. A peer that has closed no longer needs it. */
  void control(Peer peer, int control, long word0, long word1, long from, long to, long key) {
    if (!peer.controls.isEmpty()
        || offerWords(peer, control, word0, word1, from, to, key) == Offer.FULL) {
      peer.controls.addLast(new Control(control, word0, word1, from, to, key));
      remember(peer);
    }
  }

  /** Sends as many of a peer's queued control frames as fit, and counts them. */
  int flushControls(Peer peer) {
    int sent = 0;
    for (Control next; (next = peer.controls.peekFirst()) != null; sent++) {
      Offer outcome =
          offerWords(
              peer, next.control(), next.word0(), next.word1(), next.from(), next.to(), next.key());
      if (outcome == Offer.FULL) {
        break;
      }
      peer.controls.removeFirst();
    }
    return sent;
  }

  /** Puts a peer in the backlog if it has queued frames. */
  void remember(Peer peer) {
    if (!peer.inBacklog && peer.hasQueuedFrames()) {
      peer.inBacklog = true;
      backlog.addLast(peer);
    }
  }

  int backlogSize() {
    return backlog.size();
  }

  /** Takes the peer whose turn it is out of the backlog. */
  Peer nextInBacklog() {
    Peer peer = backlog.removeFirst();
    peer.inBacklog = false;
    return peer;
  }
}

package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.TransportListener;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a small send or receive on the spot, when nothing else is going on, so that it need
 * not be queued, matched and completed. Whenever anything is unusual it does nothing at all, and
 * leaves the operation to the general path.
 */
final class ShortPath implements TransportListener {
  private final Peers peers;
  private final Budget budget;
  private final MessageStore store;
  private final Sender sender;
  private final Receiver receiver;
  private final Dispatcher dispatcher;
  private final Spinning spinning;

  // What the current receive asks for.
  private @Nullable Operation receive;
  private long source;
  private long tag;
  private long ignore;

  ShortPath(Protocol protocol, Dispatcher dispatcher, Spinning spinning) {
    this.peers = protocol.peers;
    this.budget = protocol.budget;
    this.store = protocol.store;
    this.sender = protocol.sender;
    this.receiver = protocol.tagged;
    this.dispatcher = dispatcher;
    this.spinning = spinning;
  }

  /** Returns whether the message has been sent. */
  boolean send(Operation send, Peer peer, long tag, long signature) {
    Link link = peer.link;
    long length = send.buffer.length();
    if (link == null
        || peer.inBacklog
        || peer.unreachable != null
        || peer.credit < Frames.cost(length)
        || length > peer.eagerLimit
        || length > link.maxPayloadBytes()) {
      return false;
    }
    try {
      if (link.offer(Frames.EAGER, tag, signature, send.buffer, 0, (int) length)
          != Offer.ACCEPTED) {
        return false;
      }
    } catch (IllegalStateException arenaClosed) {
      return false;
    }
    peer.credit -= Frames.cost(length);
    peer.framesSent++;
    send.doneOnTheSpot(peer.id, tag, signature, length);
    return true;
  }

  /** Returns whether the very next frame, if it came at once, was a message for this receive. */
  boolean receive(Operation receive, long source, long tag, long ignore) {
    if (!receiver.isIdle()) {
      return false;
    }
    sender.endBurst();
    this.receive = receive;
    this.source = source;
    this.tag = tag;
    this.ignore = ignore;
    spinning.pollBriefly(this);
    if (this.receive == null) {
      return true;
    }
    this.receive = null;
    return false;
  }

  @Override
  public void onFrame(long from, int control, long word0, long word1, Span payload) {
    Operation taker = receive;
    if (taker != null
        && control == Frames.EAGER
        && ((word0 ^ tag) & ~ignore) == 0
        && (from == source || source == PeerId.ANY)
        && deliver(peers.get(from), payload, taker)) {
      taker.doneOnTheSpot(from, word0, word1, payload.length());
      receive = null;
    } else {
      dispatcher.onFrame(from, control, word0, word1, payload);
    }
  }

  private boolean deliver(Peer peer, Span payload, Operation taker) {
    long length = payload.length();
    if (peer.gone != null
        || length > taker.buffer.length()
        || !budget.covers(peer, Frames.cost(length))) {
      return false;
    }
    try {
      payload.copyTo(0, taker.buffer, 0, length);
    } catch (IllegalStateException arenaClosed) {
      return false;
    }
    peer.framesConsumed++;
    budget.charge(peer, Frames.cost(length));
    store.returnCredit(peer, length);
    return true;
  }

  @Override
  public void onCorruption(String what) {
    dispatcher.onCorruption(what);
  }

  @Override
  public void onLink(long peer, Link link) {
    dispatcher.onLink(peer, link);
  }

  @Override
  public void onLost(long peer, Loss loss) {
    dispatcher.onLost(peer, loss);
  }

  @Override
  public void onContact() {
    dispatcher.onContact();
  }
}

package dev.weft.fabric.engine;

import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.Transport;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A peer's life as this endpoint sees it: the choice of a transport, the greeting, and the end. */
final class Contacts {
  private final long self;
  private final List<Transport> transports;
  private final AddressCard ownCard;
  private final Surroundings surroundings;
  private final Protocol protocol;

  /** Negative to leave it to each link. */
  private final long eagerLimit;

  private boolean closing;

  Contacts(
      long self,
      List<Transport> transports,
      Surroundings surroundings,
      Protocol protocol,
      long eagerLimit) {
    this.self = self;
    this.transports = transports;
    this.surroundings = surroundings;
    this.protocol = protocol;
    this.eagerLimit = eagerLimit;
    protocol.sleepers.observer = surroundings.observer();
    Map<String, byte[]> addresses = new LinkedHashMap<>();
    for (Transport transport : transports) {
      addresses.put(transport.name(), transport.address());
    }
    ownCard = new AddressCard(protocol.budget.firstAllowance(), addresses);
  }

  byte[] ownAddress() {
    return ownCard.encode();
  }

  /** The peer with this id, which afterwards has a link or else says why it has none. */
  Peer open(long id) {
    Peer peer = protocol.peers.get(id);
    if (peer.link == null && peer.unreachable == null) {
      try {
        connect(peer);
      } catch (IOException failure) {
        lose(peer, new Failure(Failure.Kind.UNREACHABLE, id, String.valueOf(failure.getMessage())));
      }
    }
    return peer;
  }

  /** Opens the source of a receive, since only a link tells of a peer that closes or dies. */
  void watch(long source) {
    if (source != PeerId.ANY) {
      open(source);
    }
  }

  private void connect(Peer peer) throws IOException {
    AddressCard card =
        peer.id == self ? ownCard : AddressCard.decode(surroundings.addressOf(peer.id));
    for (Transport transport : transports) {
      byte[] address = card.transports().get(transport.name());
      Link link = address == null ? null : transport.connect(peer.id, address);
      if (link != null) {
        peer.openCredit(card.firstAllowance());
        onLink(peer, link);
        return;
      }
    }
    throw new IOException(
        "none of its transports "
            + card.transports().keySet()
            + " can be reached by "
            + ownCard.transports().keySet());
  }

  /** A peer that is known by its address and through a listener too may have two links. */
  void onLink(Peer peer, Link link) {
    peer.links++;
    if (peer.link == null && peer.unreachable == null) {
      peer.link = link;
      peer.eagerLimit = eagerLimit < 0 ? link.eagerBytes() : eagerLimit;
      protocol.outbox.control(peer, Frames.GREETING, ownCard.firstAllowance(), 0);
      if (protocol.broken != null) {
        dismiss(peer, protocol.broken);
      }
    }
    protocol.sleepers.news.ofContact();
  }

  void onGreeting(Peer peer, long allowance) {
    peer.openCredit(allowance);
    if (peer.id != self) {
      protocol.sleepers.observer.onContact(peer.id, routeOf(peer));
    }
  }

  private static String routeOf(Peer peer) {
    return peer.link == null ? peer.route : peer.link.route();
  }

  void onLost(Peer peer, Loss loss) {
    if (--peer.links > 0) {
      return;
    }
    if (peer.gone == null) {
      Failure.Kind kind =
          switch (loss.kind()) {
            case CLOSED -> Failure.Kind.PEER_CLOSED;
            case LEFT -> Failure.Kind.PEER_LEFT;
            case DIED -> Failure.Kind.PEER_DIED;
            case UNREACHABLE -> Failure.Kind.UNREACHABLE;
            case MISBEHAVED -> Failure.Kind.PEER_MISBEHAVED;
          };
      if (kind == Failure.Kind.PEER_MISBEHAVED) {
        surroundings.onFault(peer.id, loss.detail());
      } else if (kind != Failure.Kind.PEER_CLOSED && !closing) {
        surroundings.onLoss(peer.id, loss.detail());
      }
      lose(peer, new Failure(kind, peer.id, loss.detail()));
    }
    if (peer.link != null) {
      peer.route = peer.link.route();
      peer.link = null;
    }
  }

  /** Stops listening to a peer, and tells it so. */
  void expel(Peer peer, String what) {
    surroundings.onFault(peer.id, what);
    dismiss(peer, new Failure(Failure.Kind.PEER_MISBEHAVED, peer.id, what));
  }

  private void dismiss(Peer peer, Failure cause) {
    lose(peer, cause);
    protocol.outbox.control(peer, Frames.GOODBYE, 0, 0);
    if (peer.link != null) {
      peer.link.drop();
    }
  }

  /**
   * Fails everything, now and later, since a frame may have been lost. May be tried again if it
   * throws.
   */
  void breakDown(Throwable crash) {
    Failure cause =
        new Failure(Failure.Kind.BROKEN, self, "failed in the middle of the protocol: " + crash);
    protocol.broken = cause;
    onFault(cause.detail());
    for (Peer peer : protocol.peers.all()) {
      if (peer.gone == null) {
        dismiss(peer, cause);
      }
    }
    protocol.tagged.close(cause);
    protocol.untagged.close(cause);
  }

  /** Fails all that waits for a peer. Frames queued for it fail as they are next offered. */
  void lose(Peer peer, Failure cause) {
    if (peer.gone == null && peer.id != self) {
      // A link that ends without a goodbye is no loss by then: see expectLosses.
      Failure told = closing ? Failure.of(Failure.Kind.CLOSED, self) : cause;
      protocol.sleepers.observer.onGone(peer.id, routeOf(peer), told);
    }
    peer.gone = cause;
    peer.unreachable = cause;
    peer.controls.clear();
    protocol.onSilent(peer, cause);
    protocol.rendezvous.onGone(peer, cause);
    protocol.accesses.onGone(peer, cause);
    protocol.loans.takeBack(peer);
    protocol.tagged.dropIncomplete(peer);
    protocol.untagged.dropIncomplete(peer);
    protocol.store.onGone(peer);
    protocol.sleepers.news.ofContact();
  }

  /** Two endpoints that close at once need not wait for each other's goodbyes. */
  void expectLosses() {
    closing = true;
  }

  void onSlowClose(List<Peer> awaited) {
    surroundings.onSlowClose(awaited.stream().map(peer -> peer.id).toList());
  }

  void onFault(String what) {
    surroundings.onFault(self, what);
  }
}

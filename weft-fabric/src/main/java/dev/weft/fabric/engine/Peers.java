package dev.weft.fabric.engine;

import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.Transport;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table of peers, which grows on first contact, and the choice of a transport for each. */
final class Peers {
  private static final int RECENT = 256;

  private final long self;
  private final List<Transport> transports;
  private final Surroundings surroundings;
  private final AddressCard ownCard;
  private final Map<Long, Peer> all = new LinkedHashMap<>();

  private final ArrayDeque<Peer> fading = new ArrayDeque<>();

  /** Spares the map, and its boxing, on the hot path. */
  private final @Nullable Peer[] recent = new Peer[RECENT];

  Peers(long self, List<Transport> transports, long firstAllowance, Surroundings surroundings) {
    this.self = self;
    this.transports = transports;
    this.surroundings = surroundings;
    Map<String, byte[]> addresses = new LinkedHashMap<>();
    for (Transport transport : transports) {
      addresses.put(transport.name(), transport.address());
    }
    ownCard = new AddressCard(firstAllowance, addresses);
  }

  byte[] ownAddress() {
    return ownCard.encode();
  }

  Peer get(long id) {
    Peer peer = recent[PeerId.index(id) & (RECENT - 1)];
    return peer != null && peer.id == id ? peer : findOrAdd(id);
  }

  private Peer findOrAdd(long id) {
    Peer peer = all.get(id);
    if (peer == null) {
      peer = new Peer(id);
      all.put(id, peer);
    }
    recent[PeerId.index(id) & (RECENT - 1)] = peer;
    return peer;
  }

  Collection<Peer> all() {
    return all.values();
  }

  /** The link to a peer, or null if {@link Peer#unreachable} says why there is none. */
  @Nullable Link link(Peer peer) {
    if (peer.link == null && peer.unreachable == null) {
      try {
        connect(peer);
      } catch (NoSuchFileException left) {
        cutOff(peer, Failure.of(Failure.Kind.PEER_LEFT, peer.id));
      } catch (IOException failure) {
        cutOff(
            peer,
            new Failure(Failure.Kind.UNREACHABLE, peer.id, String.valueOf(failure.getMessage())));
      }
    }
    return peer.unreachable == null ? peer.link : null;
  }

  /** Notes that a peer takes no more frames. Whatever it was going to send, it has sent. */
  void cutOff(Peer peer, Failure cause) {
    peer.unreachable = cause;
    fading.addLast(peer);
  }

  /** Whether some peer will be gone as soon as the frames that have arrived are taken. */
  boolean anyFading() {
    return !fading.isEmpty();
  }

  Peer takeFading() {
    return fading.removeFirst();
  }

  private void connect(Peer peer) throws IOException {
    AddressCard card =
        peer.id == self ? ownCard : AddressCard.decode(surroundings.addressOf(peer.id));
    for (Transport transport : transports) {
      byte[] address = card.transports().get(transport.name());
      peer.link = address == null ? null : transport.connect(peer.id, address);
      if (peer.link != null) {
        peer.credit += card.firstAllowance();
        return;
      }
    }
    throw new IOException(
        "none of its transports "
            + card.transports().keySet()
            + " can be reached by "
            + ownCard.transports().keySet());
  }
}

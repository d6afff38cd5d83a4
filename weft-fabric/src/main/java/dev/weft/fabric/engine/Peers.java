package dev.weft.fabric.engine;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table of peers, which grows on first contact. */
final class Peers {
  private static final int RECENT = 256;

  private final Map<Long, Peer> all = new LinkedHashMap<>();

  /** Spares the map, and its boxing, on the hot path. */
  private final @Nullable Peer[] recent = new Peer[RECENT];

  Peer get(long id) {
    Peer peer = recent[Long.hashCode(id) & (RECENT - 1)];
    return peer != null && peer.id == id ? peer : findOrAdd(id);
  }

  private Peer findOrAdd(long id) {
    Peer peer = all.computeIfAbsent(id, Peer::new);
    recent[Long.hashCode(id) & (RECENT - 1)] = peer;
    return peer;
  }

  Collection<Peer> all() {
    return all.values();
  }
}

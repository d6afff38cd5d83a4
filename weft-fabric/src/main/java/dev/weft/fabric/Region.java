package dev.weft.fabric;

import java.lang.foreign.MemorySegment;

/**
 * Memory that peers may access, with no call on this side. It stays reachable until it is closed.
 *
 * <p>To be sure of seeing what a peer has put, first receive a message that it sent afterwards, or
 * read with a volatile {@code VarHandle} a word that it then set with an atomic.
 */
public final class Region implements AutoCloseable {
  private final Endpoint endpoint;
  private final RegionKey key;

  Region(Endpoint endpoint, MemorySegment memory) {
    this.endpoint = endpoint;
    key =
        new RegionKey(
            endpoint.id,
            endpoint.engine.oneSided().register(memory),
            memory.byteSize(),
            memory.isReadOnly());
  }

  /** What a peer must give to {@link Peer#region}. */
  public byte[] key() {
    return key.encode();
  }

  /**
   * Once this returns no peer touches the memory, and accesses with its key are denied. Over a
   * network library it waits for a large put or get that has begun.
   */
  @Override
  public void close() {
    endpoint.engine.oneSided().deregister(key.key());
  }
}

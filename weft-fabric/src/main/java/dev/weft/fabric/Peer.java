package dev.weft.fabric;

import dev.weft.fabric.engine.Access;
import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Another endpoint, as one endpoint sees it. Two objects for the same pair are equal.
 *
 * <p>Sends and accesses to one peer take effect in the order of their calls, so a message that
 * follows a put finds its data in place. The exception is a get, which may also see later writes.
 */
public final class Peer {
  final Endpoint endpoint;
  final long id;

  Peer(Endpoint endpoint, long id) {
    this.endpoint = endpoint;
    this.id = id;
  }

  /**
   * Starts to send a message with a tag. The request is complete when the memory may be used again.
   * The message then arrives, even if this endpoint goes quiet or closes. A large message, or one
   * for which the peer has no room, waits for its receive.
   */
  public Request send(MemorySegment data, long tag) {
    return new Request(endpoint, Arguments.readable(data), new Job.Send(this, tag, 0)).start();
  }

  /** Starts to send a message that has no tag, and matches only {@link Match#untagged}. */
  public Request send(MemorySegment data) {
    return new Request(endpoint, Arguments.readable(data), new Job.Send(this, 0, Engine.UNTAGGED))
        .start();
  }

  /** The memory for which this peer gave out a {@link Region#key}. */
  public RemoteRegion region(byte[] key) {
    RegionKey decoded = RegionKey.decode(Objects.requireNonNull(key, "key"));
    if (decoded.owner() != id) {
      throw new IllegalArgumentException(
          "the key is to memory of " + AddressBook.name(decoded.owner()) + ", not of " + this);
    }
    return new RemoteRegion(this, decoded);
  }

  /**
   * Starts a request that is complete when every earlier put, get and atomic to this peer is. It
   * fails as {@link FabricException.Reason#DENIED} if the peer has refused a put since the last
   * flush.
   */
  public Request flush() {
    return access(new Operation(), new Access(Access.Kind.FLUSH, 0, 0, 0, 0));
  }

  Request access(Operation operation, Access access) {
    return new Request(endpoint, operation, new Job.Remote(this, access)).start();
  }

  /**
   * Why the peer is gone for good, if it is known to be. Messages that had arrived whole can still
   * be received.
   */
  public Optional<FabricException> failure() {
    return Optional.ofNullable(endpoint.engine.events().failureOf(id))
        .map(failure -> FabricException.of(endpoint, "", failure));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Peer peer && peer.id == id && peer.endpoint.equals(endpoint);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  /**
   * Its name, and once it has been used, the way to it: "endpoint 5d0e41f7 (tcp to 10.0.0.2:4000)".
   */
  @Override
  public String toString() {
    String route = endpoint.engine.events().routeTo(id);
    return AddressBook.name(id) + (route.isEmpty() ? "" : " (" + route + ")");
  }
}

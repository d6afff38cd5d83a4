package dev.weft.fabric;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.transport.PeerId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that went wrong, and that no argument could have shown beforehand. */
public final class FabricException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The kind of cause. Later releases may add more. */
  public enum Reason {
    /** This endpoint, or the listener or doorbell in question, was closed. */
    CLOSED,
    /** The peer closed its endpoint. */
    PEER_CLOSED,
    /** The peer's process ended, or the connection to it broke. */
    PEER_DIED,
    /** The peer broke the protocol or a limit, and is no longer heard. */
    PEER_MISBEHAVED,
    /** No contact could be made. The message says what was tried. */
    UNREACHABLE,
    /** The message was longer than the buffer, which holds its start. */
    TRUNCATED,
    /** The peer refused an access to its memory, or the secret of a connection. */
    DENIED,
    /** An arena was closed under the request, on this side or at the sender. */
    MEMORY_FREED,
    /** {@link Request#cancel} withdrew the request. */
    CANCELLED,
    /** A wait ran out of time. */
    TIMED_OUT,
    /** The waiting thread was interrupted, and still is. */
    INTERRUPTED,
    /**
     * The machine or the settings do not allow it, or the endpoint ran out of memory and is of no
     * more use.
     */
    UNAVAILABLE
  }

  /** The kind of cause. */
  private final Reason reason;

  private final transient @Nullable Peer peer;

  FabricException(Reason reason, @Nullable Peer peer, String message) {
    super(message);
    this.reason = reason;
    this.peer = peer;
  }

  /** Says why something failed, or, if {@code what} is empty, what became of a peer. */
  static FabricException of(Endpoint endpoint, String what, Failure failure) {
    if (failure.kind() == Failure.Kind.CLOSED) {
      return endpoint.closed(what.isEmpty() ? "no peer can be reached" : what);
    }
    Peer peer = failure.peer() == PeerId.ANY ? null : new Peer(endpoint, failure.peer());
    String name = AddressBook.name(failure.peer());
    String prefix = (what.isEmpty() ? "" : what + ": ") + (what.contains(name) ? "it" : peer);
    return switch (failure.kind()) {
      case CLOSED, PEER_CLOSED ->
          new FabricException(Reason.PEER_CLOSED, peer, prefix + " has closed");
      case BROKEN ->
          new FabricException(
              Reason.UNAVAILABLE, null, what + ": " + endpoint + " " + failure.detail());
      case PEER_LEFT ->
          new FabricException(
              Reason.UNREACHABLE, peer, prefix + " had closed or died before the first contact");
      case PEER_DIED ->
          new FabricException(
              Reason.PEER_DIED, peer, prefix + " has died (" + failure.detail() + ")");
      case UNREACHABLE ->
          new FabricException(
              Reason.UNREACHABLE, peer, prefix + " cannot be reached: " + failure.detail());
      case PEER_MISBEHAVED ->
          new FabricException(Reason.PEER_MISBEHAVED, peer, prefix + " " + failure.detail());
      case DENIED ->
          new FabricException(Reason.DENIED, peer, what + ": denied, because " + failure.detail());
      case REVOKED -> throw new IllegalArgumentException("an endpoint has no embargo");
      case BUFFER_FREED ->
          new FabricException(
              Reason.MEMORY_FREED, peer, what + ": the arena of its memory was closed");
      case PEER_BUFFER_FREED ->
          new FabricException(
              Reason.MEMORY_FREED, peer, what + ": the sender closed the arena of its memory");
    };
  }

  /** The kind of cause. */
  public Reason reason() {
    return reason;
  }

  /** The peer that is concerned, if there is one. */
  public Optional<Peer> peer() {
    return Optional.ofNullable(peer);
  }
}

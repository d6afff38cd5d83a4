package dev.weft.fabric.engine;

/**
 * Why an operation failed. The fabric knows no ranks, so the layer above puts it into words.
 *
 * @param peer the peer concerned
 * @param detail the cause as observed, or nothing
 */
public record Failure(Kind kind, long peer, String detail) {
  /** What went wrong. */
  public enum Kind {
    /** This endpoint was closed. */
    CLOSED,
    /** Something was thrown in the middle of this endpoint's protocol. */
    BROKEN,
    /** The peer closed its endpoint. */
    PEER_CLOSED,
    /** The peer had closed or ended before the first contact. */
    PEER_LEFT,
    /** The peer's process or connection ended. */
    PEER_DIED,
    /** The peer refused an access to its memory. */
    DENIED,
    UNREACHABLE,
    /** The peer broke the protocol or a limit. */
    PEER_MISBEHAVED,
    /** The arena of this operation's buffer was closed. */
    BUFFER_FREED,
    /** The arena of the sender's buffer was closed. */
    PEER_BUFFER_FREED,
    /** The peer has had an {@link Embargo} put on what the detail names. */
    REVOKED
  }

  boolean callsForRecovery() {
    return kind == Kind.PEER_DIED || kind == Kind.REVOKED;
  }

  static Failure of(Kind kind, long peer) {
    return new Failure(kind, peer, "");
  }
}

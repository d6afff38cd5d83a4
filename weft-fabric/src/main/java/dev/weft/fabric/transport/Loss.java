package dev.weft.fabric.transport;

/**
 * Why a peer is out of reach for good.
 *
 * @param detail the cause as observed, or nothing
 */
public record Loss(Kind kind, String detail) {
  /** What became of the peer. */
  public enum Kind {
    /** It closed its endpoint. */
    CLOSED,
    /** It had closed or ended before the first contact. */
    LEFT,
    /** Its process or its connection ended. */
    DIED,
    UNREACHABLE,
    /** It wrote what no transport would. */
    MISBEHAVED
  }
}

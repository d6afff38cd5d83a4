package dev.weft.fabric.transport;

/** What became of a frame. */
public enum Offer {
  /** It will arrive, even if the sender now goes quiet or closes. */
  ACCEPTED,
  /** There is no room yet. The caller still owns the frame. */
  FULL,
  /** The peer takes no more frames. */
  CLOSED
}

package dev.weft.fabric.transport;

import dev.weft.fabric.memory.Span;

/** The engine, as a transport sees it during a poll. */
public interface TransportListener {
  /** Takes the link to a peer that made the first contact, before any frame from that peer. */
  void onLink(long peer, Link link);

  /** Takes a frame. The payload is valid only during the call. */
  void onFrame(long source, int control, long word0, long word1, Span payload);

  /**
   * Reports the end of a link, once, after the last frame from its peer. The transport has freed
   * what the link held. Until this call, a link that is broken answers {@link Offer#FULL}.
   */
  void onLost(long peer, Loss loss);

  /** Reports that an attempt to connect, which somebody may be waiting for, has ended. */
  void onContact();

  /** Reports input that no correct peer could have written, and that names no peer. */
  void onCorruption(String what);
}

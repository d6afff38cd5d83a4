package dev.weft.fabric.transport;

import dev.weft.fabric.memory.Span;
import org.jspecify.annotations.Nullable;

/** The engine, as a transport sees it during a poll. */
public interface TransportListener {
  /** Takes a frame. The payload is valid only during the call. */
  void onFrame(long source, int control, long word0, long word1, Span payload);

  /** Reports input that no correct peer could have written. */
  void onCorruption(String what);

  /** The link to a peer, connected now if need be, or null if the peer cannot be reached. */
  @Nullable Link linkTo(long peer);
}

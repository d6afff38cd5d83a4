package dev.weft.fabric.engine;

import java.io.IOException;
import java.util.List;

/** What an engine needs from the layer above. Called under the engine's lock. */
public interface Surroundings {
  /** The {@link Engine#address} of a peer. Asked once, on first contact. */
  byte[] addressOf(long peer) throws IOException;

  default Observer observer() {
    return Observer.NONE;
  }

  /** Reports, once, that closing has been waiting a long time for these peers. */
  default void onSlowClose(List<Long> peers) {}

  /** Reports that a peer has died or cannot be reached, before its operations fail. */
  default void onLoss(long peer, String detail) {}

  /**
   * Reports a fault that belongs to no one operation, and after which messages may be lost.
   *
   * @param peer the peer at fault, or this endpoint
   * @param what completes a sentence whose subject is that peer
   */
  void onFault(long peer, String what);
}

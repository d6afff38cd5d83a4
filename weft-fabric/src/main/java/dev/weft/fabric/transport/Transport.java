package dev.weft.fabric.transport;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Moves frames between endpoints. It knows nothing of tags, credits or retries. */
public interface Transport extends AutoCloseable {
  /** What {@link #descriptor} returns for a transport that has none. */
  int NO_DESCRIPTOR = -1;

  String name();

  /** What a peer's transport of the same name needs to connect to this one. */
  byte[] address();

  /**
   * Opens the link to a peer. The engine asks at most once for each.
   *
   * @return null if this transport is not one that reaches the peer
   * @throws java.nio.file.NoSuchFileException if the peer is no longer there
   * @throws IOException if connecting fails for another reason
   */
  @Nullable Link connect(long peer, byte[] address) throws IOException;

  /** Delivers at most one frame and advances bulk transfers. Returns how much work it did. */
  int poll(TransportListener listener);

  /** A cheap guess at whether {@link #poll} has work. Called without the lock. */
  boolean seemsReady();

  /** A descriptor that becomes readable when an armed transport has work. */
  int descriptor();

  /**
   * Prepares for the endpoint to sleep, until a frame arrives or a link that was full has room.
   *
   * @return how many nanoseconds it may sleep: 0 if there is work already, {@link Long#MAX_VALUE}
   *     if it is sure to be woken
   */
  long arm();

  /** Follows each {@link #arm}, whatever that returned. */
  void disarm();

  /** Makes peers' links answer {@link Offer#CLOSED}. Frames that were accepted still arrive. */
  void seal();

  /** Whether every frame that was accepted for this endpoint has been delivered. */
  boolean isDrained();

  /** Frees everything. No thread is inside, and none will come. */
  @Override
  void close();
}

package dev.weft.fabric.transport;

import dev.weft.fabric.platform.Sleeper;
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
   * Starts to open the link to a peer, which is full until it is open. The engine asks at most once
   * for each, and not for one that it has heard from.
   *
   * @return null if this transport is not one that reaches the peer, which the peer must then find
   *     too
   * @throws IOException if it is plain at once that connecting fails
   */
  @Nullable Link connect(long peer, byte[] address) throws IOException;

  /** Delivers at most one frame and advances bulk transfers. Returns how much work it did. */
  int poll(TransportListener listener);

  /** Makes the next poll look also for what is rare and costly to look for. */
  default void attend() {}

  /** A cheap guess at whether {@link #poll} has work. Called without the lock. */
  boolean seemsReady();

  /** Whether only a poll can tell of work just now, so that pausing between polls gains nothing. */
  default boolean isBlind() {
    return false;
  }

  /** A descriptor that becomes readable when an armed transport has work. */
  int descriptor();

  /** Where the endpoint must sleep, if this transport has no descriptor and yet needs waking. */
  default @Nullable Sleeper sleeper() {
    return null;
  }

  /**
   * Prepares for the endpoint to sleep, until a frame arrives or a link that was full has room.
   *
   * @return how many nanoseconds it may sleep: 0 if there is work already, {@link Long#MAX_VALUE}
   *     if it is sure to be woken
   */
  long arm();

  /** Follows each {@link #arm}, whatever that returned. */
  void disarm();

  /**
   * Stops the arrival of frames from new peers, or from all. Frames that were accepted still
   * arrive.
   */
  void seal();

  /** Whether, once sealed, every peer whose frame was accepted has been made known. */
  boolean isDrained();

  /** Says that no more frames will be offered. Polls go on until {@link #isFinished}. */
  default void finish() {}

  /** Whether closing now would lose no frame that was accepted. */
  default boolean isFinished() {
    return true;
  }

  /**
   * Lets go of the application's memory at once, since a close has run out of time. The next polls
   * hand back every transfer.
   */
  default void abandon() {}

  /** Frees everything. No thread is inside, and none will come. */
  @Override
  void close();
}

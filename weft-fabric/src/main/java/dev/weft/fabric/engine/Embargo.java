package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/**
 * Traffic that the layer above has called off: see {@link Routines#impose}. Each method gives the
 * failure for an operation, or null to let it be, and is called under the engine's lock. Standing
 * operations and messages that have been matched are exempt.
 */
public interface Embargo {
  @Nullable Failure onSending(long peer, long tag);

  /** For a receive or a probe. Messages with such a tag are dropped. */
  @Nullable Failure onReceiving(long tag);

  /** For a receive or a probe from any source that has found no message. */
  @Nullable Failure onWaitingForAny(long tag);
}

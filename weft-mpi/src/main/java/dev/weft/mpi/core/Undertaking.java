package dev.weft.mpi.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a routine of the MPI layer says of itself, so that a wait for it can be explained. A wait
 * for any other routine is taken to be one that may end. Called under the engine's lock.
 */
public interface Undertaking {
  /**
   * The lock on a rank's memory in a window.
   *
   * @param holders peers
   * @param waiting peers, in the order of their asking
   */
  record Lock(boolean isExclusive, List<Long> holders, List<Long> waiting) {}

  Context context();

  /** The {@link Signature} of the collective that it carries out, if it is one. */
  default long signature() {
    return 0;
  }

  /** The lock that it serves, if any rank waits for that. */
  default @Nullable Lock contestedLock() {
    return null;
  }
}

package dev.weft.mpi.trace;

import org.jspecify.annotations.Nullable;

/**
 * A place where events go. What has a duration gives back its end, which is run once, or null if it
 * is not recorded. Requests and connections are told under the engine's lock, and so must be quick.
 */
interface Sink {
  /** On the thread that waits, like its end. */
  @Nullable Runnable begin(Wait wait);

  /** If it is blocking then on the thread that calls it, like its end. */
  @Nullable Runnable begin(Collective collective);

  void mark(Connection connection);

  /** Finishes with all that has been told. */
  void close();
}

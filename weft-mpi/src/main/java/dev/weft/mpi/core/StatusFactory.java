package dev.weft.mpi.core;

import dev.weft.mpi.reduce.Element;

/**
 * Makes a face's own status, so that a receive allocates one object and not two.
 *
 * @param <S> the status
 */
public interface StatusFactory<S> {
  /**
   * Describes a message.
   *
   * @param type as received; for a probe, as sent
   */
  S create(int source, int tag, long bytes, Element type, boolean cancelled);
}

package dev.weft.mpi.core;

import dev.weft.mpi.type.TypeMap;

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
  S create(int source, int tag, long bytes, TypeMap type, boolean cancelled);
}

package dev.weft.mpi.core;

/** A rank's neighbours, in the order of the blocks of a neighbourhood collective. */
public interface Topology {
  /**
   * Those that it receives from, with {@link Context#NO_RANK} at a grid's edge. Not to be changed.
   */
  int[] sources();

  int[] destinations();

  /** Whether they come two for each dimension: the one below, and then the one above. */
  default boolean isInPairs() {
    return false;
  }
}

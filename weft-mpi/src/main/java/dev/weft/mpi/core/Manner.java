package dev.weft.mpi.core;

/** What a face expects of the core. */
public enum Manner {
  /** The new API, where a mismatch of types or counts is an error. */
  EXACT,

  /** A dialect, whose programs may lean on what the libraries before Weft let pass. */
  LENIENT,

  /** As lenient, and a send of up to 128 KiB does not wait, as on the clusters of MPJ Express. */
  BUFFERING
}

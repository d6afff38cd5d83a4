package dev.weft.mpi.window;

/** How the caller learns that an access no longer needs its buffers. */
public enum Ending {
  /** By a flush, or by the end of the epoch. */
  FLUSH,
  /** By a request as well. */
  REQUEST,
  /** The call waits for it. */
  RETURN
}

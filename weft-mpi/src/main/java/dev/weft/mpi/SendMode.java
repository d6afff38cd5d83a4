package dev.weft.mpi;

/** When a send is complete. In every mode the data may be changed once it is. */
public enum SendMode {
  /** As soon as Weft can: a small message is copied away, and a large one waits for its receive. */
  STANDARD,
  /** Only once a receive has matched the message. */
  SYNCHRONOUS,
  /** At once. The message is copied to the heap, and is delivered even if the session is closed. */
  BUFFERED,
  /** As {@link #STANDARD}, with the caller's word that the receive has been posted. */
  READY
}

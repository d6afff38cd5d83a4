package dev.weft.mpi;

/** What kind of thing an {@link MpiException} is about. Later releases may add constants. */
public enum ErrorClass {
  /** Memory that is missing, too short, read-only, closed or of the wrong kind. */
  BUFFER,
  /** A count or an index that is negative, or that does not fit another. */
  COUNT,
  /** A missing datatype, or elements of another type than expected. */
  TYPE,
  /** A negative tag. */
  TAG,
  /** A source or destination outside the communicator. */
  RANK,
  /** A root outside the communicator. */
  ROOT,
  /** A missing operator, or one that does not apply to the type. */
  OP,
  /** A communicator that is closed, or busy with another collective. */
  COMMUNICATOR,
  /** A request or message that is missing, or in the wrong state for the call. */
  REQUEST,
  /** Any other bad argument. */
  ARGUMENT,
  /** A message that is longer than the room for it. The room was filled, and the rest dropped. */
  TRUNCATED,
  /** Ranks that disagree about a collective. */
  MISMATCH,
  /** Another rank that has closed its session or cannot be reached. */
  PEER,
  /** A session that cannot be opened, or has been closed. */
  SESSION,
  /** No room for a copy that the call needs. */
  MEMORY
}

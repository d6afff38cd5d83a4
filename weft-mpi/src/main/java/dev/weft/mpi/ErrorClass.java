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
  /** A group that is missing, or whose members do not suit the call. */
  GROUP,
  /** A communicator without the grid or graph that the call needs. */
  TOPOLOGY,
  /** Extents that make no grid of the ranks, or a dimension that a grid lacks. */
  DIMENSIONS,
  /** A window that is closed, or of the wrong kind for the call. */
  WINDOW,
  /** An access to a window outside an epoch, or an epoch opened or closed out of turn. */
  EPOCH,
  /** An access outside the memory of a window. */
  RANGE,
  /** A file handle that is closed. */
  FILE,
  /** A file or directory that does not exist. */
  NO_SUCH_FILE,
  /** A file that was to be new, but exists. */
  FILE_EXISTS,
  /** A name that cannot be a file's, such as that of a directory. */
  BAD_FILE,
  /** A file that may not be opened so, or a read of one that was opened for writing only. */
  ACCESS,
  /** Ways of opening a file that do not go together. */
  ACCESS_MODE,
  /** A write to a file, or a file system, that is read-only. */
  READ_ONLY,
  /** A full disk. */
  NO_SPACE,
  /** A quota that has been used up. */
  QUOTA,
  /** Any other failure of a file. */
  IO,
  /** A call that the way a file was opened, or the job was started, rules out. */
  UNSUPPORTED,
  /** A representation of data in a file that is not known. */
  REPRESENTATION,
  /** Processes that could not be started. */
  SPAWN,
  /** A port name that is malformed, closed or out of reach. */
  PORT,
  /** A name that has not been published. */
  NAME,
  /** A name that cannot be published or withdrawn. */
  SERVICE,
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
  MEMORY,
  /** Another rank that has died. With {@code --survive} the rest may {@code shrink} and go on. */
  PEER_DIED,
  /** A communicator that one of its members has revoked. */
  REVOKED,
  /** An object that cannot be encoded or decoded, or that a limit or the filter refuses. */
  OBJECT
}

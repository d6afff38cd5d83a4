package dev.weft.mpi.file;

/** A way of opening a file. */
public enum Mode {
  READ,
  WRITE,
  CREATE,
  /** With {@link #CREATE}, the file must be new. */
  EXCLUSIVE,
  TRUNCATE,
  /** The pointers start at the end. */
  APPEND,
  DELETE_ON_CLOSE,
  /** Only the shared pointer is used, and only forwards. */
  SEQUENTIAL,
  /** A promise that nobody else opens the file. Nothing depends on it. */
  UNIQUE,
  SYNC,
  DSYNC
}

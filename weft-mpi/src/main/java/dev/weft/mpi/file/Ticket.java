package dev.weft.mpi.file;

/**
 * A thread's place in the queue for a file's lock.
 *
 * @param wordTag the tag on which it gets word of its successor. It is even, and not 0.
 */
record Ticket(int rank, int wordTag) {
  static Ticket of(long code) {
    return new Ticket((int) (code >>> 32), (int) code);
  }

  /** As one word, which is never 0. */
  long code() {
    return (long) rank << 32 | wordTag;
  }

  /** The tag on which it is told that its turn has come. */
  int turnTag() {
    return wordTag + 1;
  }
}

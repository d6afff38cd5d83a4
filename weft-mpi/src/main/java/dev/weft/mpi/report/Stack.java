package dev.weft.mpi.report;

import dev.weft.mpi.error.CallSite;
import java.util.List;

/**
 * What a thread is doing.
 *
 * @param site its line in the program, and the library's method if it is in one
 * @param frames the innermost, from the top down
 */
public record Stack(String thread, Doing doing, CallSite site, List<String> frames) {

  /** In broad terms. */
  public enum Doing {
    COMPUTING("computing"),
    IN_LIBRARY("in a call"),
    READING_INPUT("reading standard input"),
    IN_IO("waiting for a file, a socket or a process"),
    SLEEPING("sleeping"),
    WAITING_FOR_A_TIME("waiting with a timeout"),
    SUSPENDED("suspended by a debugger"),
    WAITING("waiting for another thread"),
    LOCKED_OUT("waiting for a monitor"),
    IDLE("idle in a pool");

    private final String words;

    Doing(String words) {
      this.words = words;
    }

    /** Whether it stays so until another thread acts. */
    public boolean isInert() {
      return this == WAITING || this == LOCKED_OUT || this == IDLE;
    }
  }

  /** Such as "sleeping", or "in bcast". */
  public String words() {
    return doing == Doing.IN_LIBRARY && !site.method().isEmpty()
        ? "in " + site.method()
        : doing.words;
  }
}

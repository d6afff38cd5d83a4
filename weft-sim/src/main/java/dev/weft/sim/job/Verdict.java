package dev.weft.sim.job;

import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How a simulated job has ended.
 *
 * @param status the exit status that a real job would have
 * @param words what its launcher would say
 * @param culprit the rank that is to blame, if one is
 * @param thrown what has left that rank's program, if anything has
 */
public record Verdict(
    Kind kind, int status, String words, OptionalInt culprit, Optional<Throwable> thrown) {
  static final Verdict SUCCESS = of(Kind.PASSED, 0, "");

  /** That of {@code --timeout}, which is how a real job that stalls would come to an end. */
  static final int STUCK = 110;

  /** How the library starts its report of one. */
  static final String STALL = "stall: ";

  /** What kind of end it is. */
  public enum Kind {
    PASSED,
    FAILED,
    /** It has run out of real time. */
    UNFINISHED,
    /** The program does something that cannot be simulated. */
    REFUSED
  }

  public static Verdict of(Kind kind, int status, String words) {
    return new Verdict(kind, status, words, OptionalInt.empty(), Optional.empty());
  }

  /** The cause completes the sentence "rank 2 ...". A failure never has the status 0. */
  static Verdict blaming(int rank, int code, String cause, @Nullable Throwable thrown) {
    int status = (code & 0xFF) == 0 ? 1 : code & 0xFF;
    return new Verdict(
        Kind.FAILED,
        status,
        "rank " + rank + " " + cause,
        OptionalInt.of(rank),
        Optional.ofNullable(thrown));
  }

  /** Whether it is only that ranks have waited long, which more patience might have ended. */
  public boolean isStall() {
    return kind == Kind.FAILED && words.startsWith(STALL);
  }

  /** Whether this is the same fault, though perhaps at other ranks and with other numbers. */
  public boolean isLike(Verdict other) {
    return kind == other.kind
        && status == other.status
        && thrown
            .map(it -> it.getClass().getName())
            .equals(other.thrown.map(it -> it.getClass().getName()));
  }
}

package dev.weft.mpi.file;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Exchanges;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.error.Errors;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the ranks of a collective call together. A rank that fails notes it and goes on to the next
 * point of agreement, where every rank throws. There they also exchange a few words, and find out
 * if they are in different calls.
 */
final class Agreement {
  /** A collective call, and what a rank is said to do in it. */
  enum Purpose {
    OPEN("opens the file"),
    READ("reads the file"),
    WRITE("writes the file"),
    ORDER("accesses the file in rank order"),
    VIEW("sets the file's view"),
    SEEK("moves the shared pointer"),
    RESIZE("resizes the file"),
    PREALLOCATE("preallocates the file"),
    SYNC("syncs the file"),
    ATOMICITY("sets the file's atomicity"),
    CLOSE("closes the file");

    private final String deed;

    Purpose(String deed) {
      this.deed = deed;
    }
  }

  // What each rank tells the others.
  private static final int PURPOSE = 0;
  private static final int HAS_FAILED = 1;
  private static final int WORDS = 2;
  private static final int WIDTH = WORDS + 3;

  private final Team team;
  private final Purpose purpose;
  private @Nullable MpiException failure;
  private long[] all = {};

  Agreement(Team team, Purpose purpose) {
    this.team = team;
    this.purpose = purpose;
  }

  /** Takes a step, and keeps its error for the next agreement unless there is an earlier one. */
  void attempt(Runnable step) {
    try {
      step.run();
    } catch (MpiException thrown) {
      fail(thrown);
    } catch (RuntimeException | OutOfMemoryError thrown) {
      ErrorClass errorClass = thrown instanceof Error ? ErrorClass.MEMORY : ErrorClass.IO;
      fail(Faults.of(errorClass, "failed with " + thrown));
    }
  }

  /** Like {@link #attempt}, and gives null if the step fails. */
  <T> @Nullable T tryFor(Supplier<T> step) {
    AtomicReference<@Nullable T> result = new AtomicReference<>();
    attempt(() -> result.set(step.get()));
    return result.get();
  }

  void fail(MpiException error) {
    if (failure == null) {
      failure = error;
    }
  }

  /** Waits for every rank, and throws if any has failed or is in another call. */
  void reach(long... words) {
    int stray = exchange(words);
    if (stray >= 0) {
      Purpose theirs = Purpose.values()[(int) all[stray * WIDTH + PURPOSE]];
      throw Faults.of(
          ErrorClass.MISMATCH,
          purpose.deed + " here, but " + team.describe(stray) + " " + theirs.deed);
    }
    throwFailure();
  }

  /** Takes a step, agrees on words that describe its result, and returns the result. */
  <T> T reach(Supplier<T> step, Function<T, long[]> words) {
    T result = tryFor(step);
    reach(result == null ? new long[0] : words.apply(result));
    return Objects.requireNonNull(result);
  }

  /** Has the leader take a step, and returns its result at every rank. */
  long byLeader(LongSupplier step) {
    Long result = team.leads() ? tryFor(step::getAsLong) : null;
    reach(result == null ? 0 : result);
    return word(0, 0);
  }

  /** Like {@link #reach}, but fails the other calls that ranks make until all are in this one. */
  void outwait() {
    int stray;
    do {
      stray = exchange();
    } while (stray >= 0);
    throwFailure();
  }

  /**
   * Comes to a point of agreement that a death does not fail, though a rank then throws only its
   * own error. Returns the first rank that is left.
   */
  int finish(Runnable point) {
    int first = Recovery.finish(team.context, Kind.FILE_ACCESS, point);
    if (failure != null) {
      throw failure;
    }
    return first;
  }

  /** What a rank said at the last agreement. */
  long word(int rank, int index) {
    return all[rank * WIDTH + WORDS + index];
  }

  /** That word of every rank, in rank order. */
  LongStream words(int index) {
    return IntStream.range(0, team.size()).mapToLong(rank -> word(rank, index));
  }

  /** Throws at every rank unless all said the same. */
  void checkSame(int index, String what, LongFunction<String> wording) {
    for (int rank = 1; rank < team.size(); rank++) {
      if (word(rank, index) != word(0, index)) {
        throw Faults.of(
            ErrorClass.MISMATCH,
            String.format(
                "needs the same %s at every rank, but %s gave %s and %s gave %s",
                what,
                team.describe(0),
                wording.apply(word(0, index)),
                team.describe(rank),
                wording.apply(word(rank, index))));
      }
    }
  }

  /** Returns a rank that is in another call, or -1. */
  @SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
  private int exchange(long... words) {
    long[] own = new long[WIDTH];
    own[PURPOSE] = purpose.ordinal();
    own[HAS_FAILED] = failure == null ? 0 : 1;
    System.arraycopy(words, 0, own, WORDS, words.length);
    all = Exchanges.allGather(team.context, Kind.FILE_ACCESS, own);
    return firstRankWithout(PURPOSE, own[PURPOSE]);
  }

  private int firstRankWithout(int field, long value) {
    for (int rank = 0; rank < team.size(); rank++) {
      if (all[rank * WIDTH + field] != value) {
        return rank;
      }
    }
    return -1;
  }

  /** A rank that has failed throws its own error, and any other that of the first such rank. */
  private void throwFailure() {
    int first = firstRankWithout(HAS_FAILED, 0);
    if (first < 0) {
      return;
    }
    MpiException own = failure;
    try {
      Exchanges.fromRoot(
          team.context,
          Kind.FILE_ACCESS,
          first,
          _ -> {
            MpiException cause = Objects.requireNonNull(own);
            throw Faults.of(
                cause.errorClass(),
                "failed at " + team.describe(first) + ", where it " + Errors.predicateOf(cause));
          });
    } catch (MpiException relayed) {
      throw own == null ? relayed : own;
    }
  }
}

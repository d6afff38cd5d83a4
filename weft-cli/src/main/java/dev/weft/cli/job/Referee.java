package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides from a job's events when it is over, and who is to blame. Has no clock and no thread.
 *
 * <p>The first failure to be seen is often not the cause. A rank that throws closes its session on
 * the way out, and its peers may fail over that before its exception has left {@code main}. So
 * ranks are ordered by when they <em>left</em> (finalized, disconnected, failed or were lost by a
 * peer), the first to leave among those that fail is to blame, and the verdict waits a moment for
 * any that left sooner.
 */
final class Referee {
  /** How long a verdict waits to learn the fate of the ranks that left before the suspect. */
  static final long GRACE_NANOS = MILLISECONDS.toNanos(500);

  private static final String UNCLOSED =
      "without closing its session (Session.close or MPI.Finalize)";

  private static final class Rank {
    final int number;
    boolean joined;
    boolean finalized;
    boolean left;
    boolean exited;
    int fences;
    @Nullable Verdict failure;

    Rank(int number) {
      this.number = number;
    }

    /** Whether it has gone without a word, so that it has failed whatever its status will be. */
    boolean vanished() {
      return left && !finalized;
    }
  }

  private final List<Rank> ranks = new ArrayList<>();
  private final Set<Rank> leavers = new LinkedHashSet<>();
  private int running;
  private int fences;
  private boolean troubled;
  private long graceEndNanos;
  private @Nullable Verdict stop;

  Referee(int size) {
    for (int number = 0; number < size; number++) {
      ranks.add(new Rank(number));
    }
    running = size;
  }

  void observe(Event event, long nowNanos) {
    switch (event) {
      case Event.Joined(int rank) -> ranks.get(rank).joined = true;
      case Event.Fenced(int rank) -> fenced(ranks.get(rank));
      case Event.Finalized(int rank) -> {
        ranks.get(rank).finalized = true;
        leave(ranks.get(rank));
      }
      case Event.Disconnected(int rank) -> leave(ranks.get(rank));
      case Event.Suspected(int rank) -> leavers.add(ranks.get(rank));
      case Event.Aborted(int rank, int code, String cause) ->
          fail(ranks.get(rank), Verdict.aborted(rank, code, cause));
      case Event.Exited(int rank, int status) -> exited(ranks.get(rank), status);
      case Event.Stopped(Verdict verdict) -> stop = stop == null ? verdict : stop;
    }
    if (!troubled && leavers.stream().anyMatch(rank -> rank.failure != null || rank.vanished())) {
      troubled = true;
      graceEndNanos = nowNanos + GRACE_NANOS;
    }
  }

  private void fenced(Rank rank) {
    if (++rank.fences > fences) {
      fences = rank.fences;
      ranks.forEach(this::checkAwaited);
    }
  }

  private void exited(Rank rank, int status) {
    rank.exited = true;
    running--;
    if (status != 0) {
      fail(rank, Verdict.exited(rank.number, status));
    } else if (rank.joined && !rank.finalized) {
      fail(rank, Verdict.blaming(rank.number, Verdict.FAILURE, "exited " + UNCLOSED));
    }
    checkAwaited(rank);
  }

  private void checkAwaited(Rank rank) {
    if (rank.exited && rank.fences < fences) {
      String how = rank.joined ? "" : " without opening a session (Session.open or MPI.Init)";
      String cause = "exited" + how + ", while other ranks wait for it";
      fail(rank, Verdict.blaming(rank.number, Verdict.FAILURE, cause));
    }
  }

  private void fail(Rank rank, Verdict failure) {
    leave(rank);
    if (rank.failure == null) {
      rank.failure = failure;
    }
  }

  private void leave(Rank rank) {
    rank.left = true;
    leavers.add(rank);
  }

  /** How long until there may be a verdict without another event. */
  long patienceNanos(long nowNanos) {
    return troubled ? graceEndNanos - nowNanos : Long.MAX_VALUE;
  }

  /** How the job ends, if that is known. */
  Optional<Verdict> verdict(long nowNanos) {
    if (troubled) {
      return blame(/* mayWait= */ stop == null && patienceNanos(nowNanos) > 0);
    }
    return Optional.ofNullable(stop == null && running == 0 ? Verdict.SUCCESS : stop);
  }

  private Optional<Verdict> blame(boolean mayWait) {
    for (Rank rank : leavers) {
      if (rank.failure != null && rank.failure.mayBeTheTerminals() && (mayWait || stop != null)) {
        return Optional.ofNullable(stop);
      } else if (rank.failure != null) {
        return Optional.of(rank.failure);
      } else if (mayWait && !rank.exited) {
        return Optional.empty();
      } else if (rank.vanished()) {
        return Optional.of(Verdict.blaming(rank.number, Verdict.FAILURE, "left " + UNCLOSED));
      }
    }
    throw new IllegalStateException("the job is in trouble, but no rank has failed");
  }
}

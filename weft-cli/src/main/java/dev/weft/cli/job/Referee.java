package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

  /** The ranks of one job, and the most fences that any of them has reached. */
  private static final class Fence {
    final List<Rank> ranks = new ArrayList<>();
    int reached;
  }

  private static final class Rank {
    final int number;
    final Fence fence;
    boolean joined;
    boolean finalized;
    boolean left;
    boolean exited;
    int fences;
    @Nullable Verdict failure;

    Rank(int number, Fence fence) {
      this.number = number;
      this.fence = fence;
    }

    /** Whether it has gone without a word, so that it has failed whatever its status will be. */
    boolean vanished() {
      return left && !finalized;
    }
  }

  private final Map<Integer, Rank> ranks = new HashMap<>();
  private final Set<Rank> leavers = new LinkedHashSet<>();
  private int running;
  private boolean troubled;
  private long graceEndNanos;
  private @Nullable Verdict stop;

  Referee(int size, boolean survives) {
    add(0, size);
  }

  /** Takes over the ranks of a spawned job, which have all joined and passed a fence. */
  void adopt(int firstProcess, int size) {
    add(firstProcess, size).forEach(rank -> rank.joined = true);
  }

  private List<Rank> add(int firstProcess, int size) {
    Fence fence = new Fence();
    for (int number = firstProcess; number < firstProcess + size; number++) {
      Rank rank = new Rank(number, fence);
      fence.ranks.add(rank);
      ranks.put(number, rank);
    }
    running += size;
    return fence.ranks;
  }

  /** The last events of a job that could not start are about no rank that is known here. */
  void observe(Event event, long nowNanos) {
    if (event instanceof Event.Stopped(Verdict verdict) && stop == null) {
      stop = verdict;
    } else if (event instanceof Event.OfRank it && ranks.containsKey(it.process())) {
      observe(it, ranks.get(it.process()));
    }
    if (!troubled && leavers.stream().anyMatch(rank -> rank.failure != null || rank.vanished())) {
      troubled = true;
      graceEndNanos = nowNanos + GRACE_NANOS;
    }
  }

  private void observe(Event.OfRank event, Rank rank) {
    switch (event) {
      case Event.Joined _ -> rank.joined = true;
      case Event.Fenced _ -> fenced(rank);
      case Event.Finalized _ -> {
        rank.finalized = true;
        leave(rank);
      }
      case Event.Disconnected _ -> leave(rank);
      case Event.Suspected _ -> leavers.add(rank);
      case Event.Aborted(_, int code, String cause) ->
          fail(rank, Verdict.aborted(rank.number, code, cause));
      case Event.Exited(_, int status) -> exited(rank, status);
    }
  }

  private void fenced(Rank rank) {
    if (++rank.fences > rank.fence.reached) {
      rank.fence.reached = rank.fences;
      rank.fence.ranks.forEach(this::checkAwaited);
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
    if (rank.exited && rank.fences < rank.fence.reached) {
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

package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
 *
 * <p>A job that survives outlives the <em>death</em> of a rank whose session was open: a signal, or
 * an exit or the loss of all contact without a close. What a rank says is a failure still ends it.
 */
final class Referee {
  /** How long a verdict waits to learn the fate of the ranks that left before the suspect. */
  static final long GRACE_NANOS = MILLISECONDS.toNanos(500);

  /** How long a rank that has lost another is held back, so that a death is reported once. */
  static final long HOLD_NANOS = 2 * GRACE_NANOS;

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

    /** Whether another rank has lost it. */
    boolean suspected;

    /** What the first to lose it has seen, if anything. */
    String evidence = "";

    /** Whether it has spoken after that, so that its exit is an effect and not the cause. */
    boolean isCutOff;

    /** Whether its death has been survived, so that nothing more counts. */
    boolean dead;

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

  /** The ranks that are out of touch and have not exited, and when each is given up. */
  private final Map<Rank, Long> missing = new LinkedHashMap<>();

  private final List<Verdict> deaths = new ArrayList<>();
  private final boolean survives;
  private int deathsTaken;
  private int running;
  private boolean troubled;
  private long graceEndNanos;
  private @Nullable Verdict stop;

  Referee(int size, boolean survives) {
    this.survives = survives;
    add(0, size);
  }

  /** Takes over the ranks of a spawned job, which have all joined and passed a fence. */
  void adopt(int firstProcess, int size) {
    for (Rank rank : add(firstProcess, size)) {
      rank.joined = true;
      rank.fences = 1;
    }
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
      Rank rank = ranks.get(it.process());
      if (!(mayDie(rank) && outlive(it, rank, nowNanos))) {
        observe(it, rank, nowNanos);
      }
    }
    review(nowNanos);
  }

  private void review(long nowNanos) {
    if (!troubled && leavers.stream().anyMatch(rank -> rank.failure != null || rank.vanished())) {
      troubled = true;
      graceEndNanos = nowNanos + GRACE_NANOS;
    }
  }

  /** Before its fence the others could not do without it. */
  private boolean mayDie(Rank rank) {
    return survives && rank.fences > 0 && rank.failure == null;
  }

  /** Returns whether the event is a part of a death that is survived. */
  private boolean outlive(Event.OfRank event, Rank rank, long nowNanos) {
    if (rank.dead) {
      return true;
    }
    if (event instanceof Event.Lost(_, String cause)) {
      bury(rank, Verdict.blaming(rank.number, Verdict.FAILURE, cause));
      return true;
    }
    if (event instanceof Event.Exited(_, int status)) {
      Verdict death =
          rank.isCutOff
              ? lost(rank)
              : status == 0 ? exitedUnclosed(rank) : Verdict.exited(rank.number, status);
      if (death.mayBeTheTerminals() || (rank.finalized && !rank.suspected && !death.isSignal())) {
        return false;
      }
      bury(rank, death);
      return true;
    }
    rank.suspected |= event instanceof Event.Suspected;
    rank.isCutOff |= rank.suspected && event instanceof Event.Aborted;
    if (!rank.exited
        && (rank.suspected || (event instanceof Event.Disconnected && !rank.finalized))) {
      // Its exit will say more. Nobody hears it any longer, so neither does its abort count.
      missing.putIfAbsent(rank, nowNanos + GRACE_NANOS);
      return true;
    }
    return false;
  }

  private void bury(Rank rank, Verdict death) {
    missing.remove(rank);
    leavers.remove(rank);
    rank.dead = true;
    running--;
    deaths.add(death);
  }

  private void giveUpMissing(long nowNanos) {
    for (Map.Entry<Rank, Long> entry : new LinkedHashMap<>(missing).entrySet()) {
      Rank rank = entry.getKey();
      if (nowNanos - entry.getValue() >= 0) {
        missing.remove(rank);
        Verdict verdict = rank.suspected ? lost(rank) : leftUnclosed(rank);
        if (mayDie(rank)) {
          bury(rank, verdict);
        } else {
          fail(rank, verdict);
        }
      }
    }
  }

  /** The deaths since the last call that the job goes on after. Their processes may still run. */
  List<Verdict> takeDeaths() {
    if (troubled || stop != null || hasNoSurvivor()) {
      return List.of();
    }
    List<Verdict> recent = deaths.stream().skip(deathsTaken).map(Verdict::survived).toList();
    deathsTaken = deaths.size();
    return recent;
  }

  private boolean hasNoSurvivor() {
    return deaths.size() == ranks.size();
  }

  private static Verdict lost(Rank rank) {
    String why = rank.evidence.isEmpty() ? "" : " (" + rank.evidence + ")";
    return Verdict.blaming(
        rank.number, Verdict.FAILURE, "has stopped answering the other ranks" + why);
  }

  private static Verdict leftUnclosed(Rank rank) {
    return Verdict.blaming(rank.number, Verdict.FAILURE, "left " + UNCLOSED);
  }

  private static Verdict exitedUnclosed(Rank rank) {
    return Verdict.blaming(rank.number, Verdict.FAILURE, "exited " + UNCLOSED);
  }

  private void observe(Event.OfRank event, Rank rank, long nowNanos) {
    switch (event) {
      case Event.Joined _ -> rank.joined = true;
      case Event.Fenced _ -> fenced(rank);
      case Event.Finalized _ -> {
        rank.finalized = true;
        leave(rank);
      }
      case Event.Disconnected _ -> leave(rank);
      case Event.Suspected(_, String evidence) -> {
        // The rank that has lost it gets time to throw, since its error names the call.
        rank.suspected = true;
        rank.evidence = rank.evidence.isEmpty() ? evidence : rank.evidence;
        missing.putIfAbsent(rank, nowNanos + HOLD_NANOS + GRACE_NANOS);
        leavers.add(rank);
      }
      case Event.Aborted(_, int code, String cause) ->
          fail(rank, Verdict.aborted(rank.number, code, cause));
      case Event.Exited(_, int status) -> exited(rank, status);
      case Event.Lost(_, String cause) -> {
        fail(rank, Verdict.blaming(rank.number, Verdict.FAILURE, cause));
        exited(rank, Verdict.FAILURE);
      }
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
    if (survives) {
      missing.remove(rank);
    }
    if (status != 0) {
      fail(rank, Verdict.exited(rank.number, status));
    } else if (rank.joined && !rank.finalized) {
      fail(rank, exitedUnclosed(rank));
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
    return troubled
        ? graceEndNanos - nowNanos
        : missing.values().stream().mapToLong(end -> end - nowNanos).min().orElse(Long.MAX_VALUE);
  }

  /** How the job ends, if that is known. */
  Optional<Verdict> verdict(long nowNanos) {
    if (!troubled && !missing.isEmpty()) {
      giveUpMissing(nowNanos);
      review(nowNanos);
    }
    if (troubled) {
      return blame(/* mayWait= */ stop == null && patienceNanos(nowNanos) > 0);
    }
    if (stop != null || running > 0) {
      return Optional.ofNullable(stop);
    }
    return Optional.of(hasNoSurvivor() ? deaths.getLast().ofTheLast() : Verdict.SUCCESS);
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
        return Optional.of(leftUnclosed(rank));
      }
    }
    throw new IllegalStateException("the job is in trouble, but no rank has failed");
  }
}

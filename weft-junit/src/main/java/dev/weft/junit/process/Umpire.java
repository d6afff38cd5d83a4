package dev.weft.junit.process;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weft.junit.script.Withdrawal;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows how far each rank has come, and who is to blame. Ranks fail over one that has left, and may
 * be quicker than it is, so the first to leave among those that fail is the cause. Any thread may
 * call it.
 */
final class Umpire {
  /** How long a verdict waits for the exit of a rank that has left before the one that failed. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final int size;
  private final BitSet joined = new BitSet();
  private final BitSet fenced = new BitSet();
  private final BitSet closed = new BitSet();
  private final BitSet exited = new BitSet();
  private final Set<Integer> leavers = new LinkedHashSet<>();
  private final Map<Integer, Failure> failures = new HashMap<>();
  private @Nullable Failure ofAll;
  private long troubleNanos;
  private int fencesPassed;

  Umpire(int size) {
    this.size = size;
  }

  /** Returns false if the rank has joined before. */
  synchronized boolean join(int rank) {
    boolean isFirst = !joined.get(rank);
    joined.set(rank);
    return isFirst;
  }

  /** Returns when every rank has called it. */
  synchronized void fence(int rank) throws InterruptedException {
    int mine = fencesPassed;
    fenced.set(rank);
    exited.stream().forEach(this::checkAwaited);
    if (fenced.cardinality() == size) {
      fenced.clear();
      fencesPassed++;
      notifyAll();
    }
    while (fencesPassed == mine) {
      wait();
    }
  }

  private void checkAwaited(int rank) {
    if (!fenced.isEmpty() && !joined.get(rank)) {
      fail(
          rank,
          "ended without opening a session (Session.open or MPI.Init), while other ranks wait for it");
    }
  }

  synchronized void onClose(int rank) {
    closed.set(rank);
    leavers.add(rank);
  }

  /** Another rank has lost this one. Returns whether it had closed its session. */
  synchronized boolean onLoss(int rank) {
    leavers.add(rank);
    return closed.get(rank);
  }

  synchronized void onExit(int rank, Optional<Failure> failure) {
    exited.set(rank);
    failure.ifPresent(it -> fail(rank, it));
    if (joined.get(rank) && !closed.get(rank)) {
      fail(rank, "ended without closing its session (Session.close or MPI.Finalize)");
    }
    checkAwaited(rank);
    notifyAll();
  }

  /** The cause completes the sentence "rank 2 ...". */
  synchronized void fail(int rank, String cause) {
    fail(rank, Failure.of("rank " + rank + " " + cause));
  }

  private void fail(int rank, Failure failure) {
    onTrouble();
    leavers.add(rank);
    failures.putIfAbsent(rank, failure);
  }

  /** A fault of no one rank, such as a deadlock. */
  synchronized void end(String report) {
    onTrouble();
    ofAll = ofAll == null ? Failure.of(report) : ofAll;
  }

  private void onTrouble() {
    troubleNanos = isTroubled() ? troubleNanos : System.nanoTime();
    notifyAll();
  }

  private boolean isTroubled() {
    return ofAll != null || !failures.isEmpty();
  }

  /** Waits for a {@link #verdict}, and returns false if time is up and nothing has gone wrong. */
  synchronized boolean await(Duration limit) throws InterruptedException {
    long deadlineNanos = System.nanoTime() + limit.toNanos();
    while (!isTroubled() && exited.cardinality() < size) {
      if (!awaitNews(deadlineNanos)) {
        return false;
      }
    }
    boolean isPatient = true;
    while (isTroubled() && isPatient && mayLearnMore()) {
      isPatient = awaitNews(troubleNanos + GRACE.toNanos());
    }
    isPatient = true;
    while (isPatient && mayOutweighAWithdrawal()) {
      isPatient = awaitNews(deadlineNanos);
    }
    return true;
  }

  /** Nothing if the job has passed. */
  synchronized Optional<Failure> verdict() {
    Optional<Failure> withdrawal = firstThat(Withdrawal::is);
    return withdrawal.isPresent()
        ? firstThat(Withdrawal::isOutweighedBy).or(() -> withdrawal)
        : inOrder().findFirst().or(() -> Optional.ofNullable(ofAll));
  }

  synchronized List<Integer> running() {
    return IntStream.range(0, size).filter(rank -> !exited.get(rank)).boxed().toList();
  }

  /** Ranks that wait to open their sessions will never do so, once one has gone. */
  private boolean mayOutweighAWithdrawal() {
    return firstThat(Withdrawal::is).isPresent()
        && firstThat(Withdrawal::isOutweighedBy).isEmpty()
        && ofAll == null
        && running().stream().anyMatch(rank -> !fenced.get(rank));
  }

  private Optional<Failure> firstThat(Predicate<Throwable> test) {
    return inOrder().filter(failure -> failure.thrown().filter(test).isPresent()).findFirst();
  }

  private Stream<Failure> inOrder() {
    return leavers.stream().filter(failures::containsKey).map(failures::get);
  }

  private boolean mayLearnMore() {
    return leavers.stream()
        .takeWhile(rank -> !failures.containsKey(rank))
        .anyMatch(rank -> !exited.get(rank));
  }

  @SuppressWarnings("WaitNotInLoop") // Its callers have the loops.
  private boolean awaitNews(long deadlineNanos) throws InterruptedException {
    long leftNanos = deadlineNanos - System.nanoTime();
    NANOSECONDS.timedWait(this, leftNanos);
    return leftNanos > 0;
  }
}

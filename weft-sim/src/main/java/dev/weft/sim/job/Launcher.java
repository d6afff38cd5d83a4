package dev.weft.sim.job;

import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.boot.NameTable;
import dev.weft.sim.kernel.Scheduler;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the ranks of a simulated job share at start-up, and who is to blame at its end. */
final class Launcher {
  /** The id of every simulated job. */
  static final int JOB = 1;

  /** How long a verdict waits for ranks that have left before the one that failed. */
  private static final long GRACE_NANOS = 500_000_000;

  private static final String UNCLOSED =
      "without closing its session (Session.close or MPI.Finalize)";

  final NameTable names = new NameTable();

  private final int size;
  private final Scenario.Entry entry;
  private final Scheduler scheduler;
  private final Consumer<Verdict> end;
  private final Map<String, byte[]> values = new HashMap<>();
  private final List<Thread> fenced = new ArrayList<>();
  private final BitSet joined = new BitSet();
  private final BitSet closed = new BitSet();
  private final BitSet exited = new BitSet();
  private final Set<Integer> leavers = new LinkedHashSet<>();
  private final Map<Integer, Verdict> failures = new HashMap<>();
  private int fencesPassed;

  Launcher(int size, Scenario.Entry entry, Scheduler scheduler, Consumer<Verdict> end) {
    this.size = size;
    this.entry = entry;
    this.scheduler = scheduler;
    this.end = end;
  }

  /** Returns false if the rank has joined before. */
  boolean join(int rank) {
    boolean isFirst = !joined.get(rank);
    joined.set(rank);
    return isFirst;
  }

  void put(int rank, String key, byte[] value) {
    values.put(rank + " " + key, value);
  }

  byte @Nullable [] get(int rank, String key) {
    return values.get(rank + " " + key);
  }

  void fence() {
    int mine = fencesPassed;
    fenced.add(Thread.currentThread());
    if (fenced.size() == size) {
      fencesPassed++;
      fenced.forEach(scheduler::unpark);
      fenced.clear();
    }
    exited.stream().forEach(this::checkAwaited);
    while (fencesPassed == mine) {
      scheduler.park(Platform.FOREVER);
    }
  }

  boolean hasPassedAFence() {
    return fencesPassed > 0;
  }

  private void checkAwaited(int rank) {
    if (!fenced.isEmpty() && !joined.get(rank)) {
      String cause =
          "exited without opening a session (Session.open or MPI.Init), while other ranks wait for it";
      fail(Verdict.blaming(rank, 1, cause, null));
    }
  }

  void onClose(int rank) {
    closed.set(rank);
    leavers.add(rank);
  }

  boolean hasClosed(int rank) {
    return closed.get(rank);
  }

  void onExit(int rank, int status) {
    exited.set(rank);
    if (status != 0) {
      fail(Verdict.blaming(rank, status, "exited with status " + status, null));
    } else if (joined.get(rank) && !closed.get(rank)) {
      fail(Verdict.blaming(rank, 1, "exited " + UNCLOSED, null));
    }
    checkAwaited(rank);
    judge(/* mayWait= */ true);
  }

  /** A death that the job is to survive. */
  void onKill(int rank) {
    exited.set(rank);
    judge(/* mayWait= */ true);
  }

  /** A rank that throws closes its session on the way out, so its peers may fail before it does. */
  void fail(Verdict failure) {
    int rank = failure.culprit().orElseThrow();
    if (failures.isEmpty()) {
      scheduler.at(scheduler.now() + GRACE_NANOS, () -> judge(/* mayWait= */ false));
    }
    failures.putIfAbsent(rank, failure);
    leavers.add(rank);
    exited.set(rank);
    judge(/* mayWait= */ true);
  }

  /** The first to leave, among those that fail, is to blame. */
  private void judge(boolean mayWait) {
    if (firstThat(entry::withdraws).isPresent()) {
      if (firstThat(entry::outweighsWithdrawal).isPresent() || exited.cardinality() == size) {
        pendingFailure().ifPresent(end);
      }
      return;
    }
    for (int rank : failures.isEmpty() ? Set.<Integer>of() : leavers) {
      Verdict failure = failures.get(rank);
      if (failure != null) {
        end.accept(failure);
      }
      if (failure != null || (mayWait && !exited.get(rank))) {
        return;
      }
    }
    if (exited.cardinality() == size) {
      end.accept(Verdict.SUCCESS);
    }
  }

  /** The failure that is waiting for its verdict, if there is one. It comes before its effects. */
  Optional<Verdict> pendingFailure() {
    Optional<Verdict> withdrawal = firstThat(entry::withdraws);
    return withdrawal.isPresent()
        ? firstThat(entry::outweighsWithdrawal).or(() -> withdrawal)
        : inOrder().findFirst();
  }

  private Optional<Verdict> firstThat(Predicate<Throwable> test) {
    return inOrder().filter(failure -> failure.thrown().filter(test).isPresent()).findFirst();
  }

  private Stream<Verdict> inOrder() {
    return leavers.stream().filter(failures::containsKey).map(failures::get);
  }
}

package dev.weft.mpi.diagnosis;

import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Statement;
import dev.weft.mpi.report.Wait;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Remembers the stalls that have been reported. No wait is reported twice, and each report of a
 * line makes the next wait there need {@link #GROWTH} times as long. So a loop with a slow step is
 * soon left in peace, and a hang at the same line is still told.
 */
final class Stalls {
  static final int GROWTH = 4;

  /** A rank's wait, or for a loop of calls that give up, its count of frames made negative. */
  private record Mark(long peer, long serial) {
    static Mark of(Statement rank, Wait wait) {
      return new Mark(
          rank.peer(), wait.mode() == Wait.Mode.BLOCKED ? wait.serial() : -rank.frames());
    }
  }

  private final long stallMillis;

  /** For each line that has been reported, how long a wait there must now last. */
  private final Map<String, Long> thresholds = new HashMap<>();

  private Set<Mark> reported = Set.of();

  /** The running ranks that the last report has named as the cause. */
  private Set<Long> culprits = Set.of();

  Stalls(long stallMillis) {
    this.stallMillis = stallMillis;
  }

  /** Whether the waits of these ranks call for a report. If so, it is taken to be made. */
  boolean isNew(Scene scene, Set<Long> stalled) {
    Set<Mark> marks = new HashSet<>();
    Set<String> places = new HashSet<>();
    Set<Long> overdue = new HashSet<>();
    for (Statement rank : scene.statements()) {
      for (Wait wait : rank.waits()) {
        Mark mark = Mark.of(rank, wait);
        // A wait that has only just begun may be none of the stall's business.
        if (wait.millis() >= stallMillis / 2 && marks.add(mark) && !reported.contains(mark)) {
          places.add(wait.site().place());
          if (stalled.contains(rank.peer()) && wait.millis() >= threshold(wait.site().place())) {
            overdue.add(rank.peer());
          }
        }
      }
    }
    Set<Long> running = scene.downstream(overdue);
    running.removeIf(scene::isWaiting);
    boolean joinsTheLast =
        reported.stream().anyMatch(marks::contains)
            && !running.isEmpty()
            && culprits.containsAll(running);
    if (overdue.isEmpty() || joinsTheLast) {
      return false;
    }
    places.forEach(place -> thresholds.put(place, GROWTH * threshold(place)));
    reported = marks;
    culprits = running;
    return true;
  }

  private long threshold(String place) {
    return thresholds.getOrDefault(place, stallMillis);
  }
}

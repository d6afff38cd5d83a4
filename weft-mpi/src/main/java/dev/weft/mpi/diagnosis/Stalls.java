package dev.weft.mpi.diagnosis;

import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Statement;
import dev.weft.mpi.report.Wait;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** Remembers the stalls that have been reported, so that each is reported once. */
final class Stalls {
  /** A rank's wait, and its count of frames, which are both unchanged while a stall lasts. */
  private record Mark(long peer, long serial, long frames) {}

  private final Set<String> places = new HashSet<>();
  private Set<Mark> last = Set.of();

  /**
   * False if the last stall is not over, if these ranks have gone on after all, or if they wait at
   * lines that have been reported, as in each round of a loop with a slow step.
   */
  boolean isNew(Scene scene, Set<Long> stalled) {
    Set<Mark> marks = new HashSet<>();
    Set<Mark> ofStalled = new HashSet<>();
    Set<String> all = new HashSet<>();
    boolean hasNewPlace = false;
    for (Statement rank : scene.statements()) {
      for (Wait wait : rank.waits()) {
        Mark mark = new Mark(rank.peer(), wait.serial(), rank.frames());
        marks.add(mark);
        all.add(wait.site().place());
        if (stalled.contains(rank.peer())) {
          ofStalled.add(mark);
          hasNewPlace |= !places.contains(wait.site().place());
        }
      }
    }
    boolean isNew = hasNewPlace && Collections.disjoint(last, marks);
    if (isNew) {
      last = ofStalled;
      places.addAll(all);
    }
    return isNew;
  }
}

package dev.weft.mpi.diagnosis;

import dev.weft.fabric.engine.Inspector;
import dev.weft.fabric.engine.Pulse;
import dev.weft.fabric.engine.Snapshot;
import java.util.HashSet;
import java.util.Set;

/**
 * Rings when one of a rank's waits, or its polling, has lasted for the time of a stall, and again
 * each time that it has lasted {@link Stalls#GROWTH} times as long.
 */
final class StallAlarm {
  /** How often within the time of a stall it looks behind a wait that has stalled already. */
  private static final int LOOKS = 8;

  /**
   * A wait's serial, or for polling the count of frames made negative, and the time it has passed.
   */
  private record Milestone(long serial, long nanos) {}

  private final Inspector inspector;
  private final Polling polling;
  private final long stallNanos;

  private Set<Milestone> ofWaits = Set.of();
  private Set<Milestone> rung = Set.of();
  private long lookedNanos;

  StallAlarm(Inspector inspector, Polling polling, long stallNanos) {
    this.inspector = inspector;
    this.polling = polling;
    this.stallNanos = stallNanos;
  }

  boolean rings(Pulse pulse, long nowNanos) {
    if (pulse.longestWaitNanos() < stallNanos) {
      ofWaits = Set.of();
    } else if (ofWaits.isEmpty() || nowNanos - lookedNanos >= stallNanos / LOOKS) {
      lookedNanos = nowNanos;
      ofWaits = new HashSet<>();
      for (Snapshot.Wait wait : inspector.inspect(Snapshot::waits)) {
        add(wait.serial(), wait.nanos(), ofWaits);
      }
    }
    Set<Milestone> reached = new HashSet<>(ofWaits);
    if (polling.poller() != null) {
      add(-pulse.frames(), polling.pollingNanos(), reached);
    }
    boolean isNew = !rung.containsAll(reached);
    rung = reached;
    return isNew;
  }

  private void add(long serial, long nanos, Set<Milestone> reached) {
    for (long passed = stallNanos; passed <= nanos; passed *= Stalls.GROWTH) {
      reached.add(new Milestone(serial, passed));
    }
  }
}

package dev.weft.fabric.engine;

import java.util.ArrayDeque;
import java.util.Objects;

/** The routines that are under way, and those of them whose turn is due. */
final class Agenda {
  private final Sleepers sleepers;
  private final ArrayDeque<Routine> due = new ArrayDeque<>();
  private int underWay;

  Agenda(Sleepers sleepers) {
    this.sleepers = sleepers;
  }

  void begin(Routine routine) {
    underWay++;
    if (sleepers.observer.isListening()) {
      routine.follower = sleepers.observer.onStart(routine);
    }
    add(routine);
  }

  void add(Routine routine) {
    if (!routine.isDue) {
      routine.isDue = true;
      due.addLast(routine);
    }
  }

  boolean hasWork() {
    return !due.isEmpty();
  }

  boolean isIdle() {
    return underWay == 0;
  }

  /** Gives one turn to each routine that is due now, and counts them. */
  int run() {
    int turns = due.size();
    for (int i = 0; i < turns; i++) {
      Routine routine = due.removeFirst();
      routine.isDue = false;
      if (!routine.whole.isMet()) {
        giveTurn(routine);
      }
    }
    return turns;
  }

  private void giveTurn(Routine routine) {
    Routine.Turn turn;
    try {
      Port port = Objects.requireNonNull(routine.port);
      turn =
          routine.resume(
              routine.follower == null ? port : new FollowedPort(port, routine.follower));
    } catch (RuntimeException | Error crash) {
      routine.whole.fail(new Failure(Failure.Kind.BROKEN, routine.whole.peer, "failed: " + crash));
      finish(routine);
      throw crash;
    } finally {
      for (Operation onlooker; (onlooker = routine.onlookers.pollFirst()) != null; ) {
        sleepers.complete(onlooker);
      }
    }
    if (turn == Routine.Turn.BUSY) {
      add(routine);
    } else if (turn == Routine.Turn.FINISHED) {
      finish(routine);
    }
  }

  private void finish(Routine routine) {
    underWay--;
    if (routine.follower != null) {
      routine.follower.onFinish();
      routine.follower = null;
    }
    sleepers.complete(routine.whole);
  }
}

package dev.weft.mpi.diagnosis;

import dev.weft.fabric.engine.Pulse;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Postbox.Topic;
import dev.weft.mpi.report.Reports;
import dev.weft.mpi.report.Statement;
import dev.weft.mpi.report.Wire;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** A rank's side of diagnosis: it says when it has waited for a while, and answers questions. */
final class Informant {
  /** How long a wait lasts before anybody hears of it. */
  private static final long PATIENCE_NANOS = 200_000_000;

  /** When many ranks share few cores, waits are long, and telling of them costs the others time. */
  private static final long CROWDED_NANOS_A_RANK = 15_000_000;

  private static final long MOST_PATIENCE_NANOS = 800_000_000;

  /** How often a rank tells again while frames keep moving beside its wait. */
  private static final long REPEAT_NANOS = 1_000_000_000;

  private final LocalRank local;
  private final Clerk clerk;
  private final StallAlarm alarm;
  private final Dispatch waiting;
  private final Dispatch stalled;
  private final long patienceNanos;
  private final long stallNanos;

  private long lastChanges;
  private long toldChanges = -1;
  private long toldNanos;
  private boolean isThoughtWaiting;

  /** A busy lane counts as a way out, and can fall idle by a frame that the pulse leaves out. */
  private List<Long> toldBusy = List.of();

  private OptionalLong closingSinceNanos = OptionalLong.empty();
  private boolean hasToldOfClosing;

  Informant(LocalRank local, Clerk clerk, Polling polling) {
    this.local = local;
    this.clerk = clerk;

    waiting = new Dispatch(local, Topic.WAITING);
    stalled = new Dispatch(local, Topic.STALLED);
    Bootstrap.Place place = local.bootstrap().place();
    patienceNanos =
        place.crowded()
            ? Math.clamp(
                CROWDED_NANOS_A_RANK * place.hosts().ranksBeside(place.rank(), place.size()),
                PATIENCE_NANOS,
                MOST_PATIENCE_NANOS)
            : PATIENCE_NANOS;
    stallNanos = TimeUnit.SECONDS.toNanos(local.settings().number(Setting.STALL_SECONDS));
    alarm = new StallAlarm(local.engine().inspector(), polling, stallNanos);
    local.postbox().on(Topic.QUESTION, this::answer);
    local
        .postbox()
        .on(
            Topic.RECEIPT,
            (sender, topic) -> (topic[0] == 0 ? waiting : stalled).onReceipt(sender));
  }

  void tick(Pulse pulse, long nowNanos) {
    boolean isCalm = pulse.changes() == lastChanges;
    lastChanges = pulse.changes();
    if (pulse.longestWaitNanos() < patienceNanos) {
      retract();
    } else if (pulse.changes() != toldChanges && (isCalm || nowNanos - toldNanos >= REPEAT_NANOS)) {
      tell(pulse, nowNanos);
    } else if (!toldBusy.isEmpty() && nowNanos - toldNanos >= REPEAT_NANOS) {
      toldNanos = nowNanos;
      if (!busyPeers(clerk.take(Statement.Depth.BRIEF)).equals(toldBusy)) {
        tell(pulse, nowNanos);
      }
    }
    if (stallNanos > 0 && alarm.rings(pulse, nowNanos)) {
      stalled.send(new byte[0], nowNanos);
    }
    waiting.pursue(nowNanos);
    stalled.pursue(nowNanos);
  }

  /** A rank that is closing can ask nobody, so it speaks for itself. */
  void tickWhileClosing(long nowNanos) {
    closingSinceNanos = OptionalLong.of(closingSinceNanos.orElse(nowNanos));
    long nanos = nowNanos - closingSinceNanos.getAsLong();
    if (stallNanos > 0 && nanos >= stallNanos && !hasToldOfClosing) {
      hasToldOfClosing = true;
      local
          .bootstrap()
          .note(
              Reports.slowClose(
                  clerk.take(Statement.Depth.PROOF),
                  TimeUnit.NANOSECONDS.toSeconds(nanos),
                  local.acquaintances()::hostOf));
    }
  }

  private void tell(Pulse pulse, long nowNanos) {
    Statement statement = clerk.take(Statement.Depth.BRIEF);
    toldNanos = nowNanos;
    if (statement.mayBeStuck()) {
      toldChanges = pulse.changes();
      toldBusy = busyPeers(statement);
      isThoughtWaiting = true;
      waiting.send(Wire.encode(statement), nowNanos);
    } else {
      // A task can end without the engine's noticing, so the next tick looks again.
      retract();
    }
  }

  private static List<Long> busyPeers(Statement statement) {
    return statement.lanes().stream()
        .filter(Statement.Lane::isBusy)
        .map(Statement.Lane::peer)
        .toList();
  }

  private void retract() {
    if (isThoughtWaiting) {
      isThoughtWaiting = false;
      toldChanges = -1;
      toldBusy = List.of();
      waiting.withdraw();
    }
  }

  private void answer(long coordinator, byte[] body) {
    Hearing.Question question = Wire.decode(body, Hearing.Question.class);
    // Only a rank that has looked for another itself knows that no message of that one is to come.
    if (!question.closed().isEmpty() && hasWildcard(clerk.take(Statement.Depth.BRIEF))) {
      question.closed().stream()
          .filter(local.acquaintances()::knows)
          .forEach(local.engine().inspector()::endOf);
    }
    Hearing.Answer answer = new Hearing.Answer(question.round(), clerk.take(question.depth()));
    local.postbox().send(coordinator, Topic.ANSWER, Wire.encode(answer));
  }

  private static boolean hasWildcard(Statement statement) {
    return !Coordinator.openEnded(statement).isEmpty();
  }
}

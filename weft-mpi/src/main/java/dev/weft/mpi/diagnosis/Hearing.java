package dev.weft.mpi.diagnosis;

import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Postbox.Topic;
import dev.weft.mpi.report.Scene;
import dev.weft.mpi.report.Statement;
import dev.weft.mpi.report.Statement.Depth;
import dev.weft.mpi.report.Wire;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Asks ranks for their statements, one round at a time. Other notes are handled meanwhile. */
public final class Hearing {
  /** How long the ranks that matter may take. */
  private static final long LONG_NANOS = 3_000_000_000L;

  /** How much longer the others may. */
  private static final long SHORT_NANOS = 400_000_000;

  /** How often to look whether a rank that has not answered has gone. */
  private static final long LOOK_NANOS = 20_000_000;

  /**
   * A request for a statement.
   *
   * @param closed ranks that a receive from any rank should no longer count on
   */
  public record Question(long round, Depth depth, List<Long> closed) {}

  /** A statement that was made after the question of this round had come. */
  public record Answer(long round, Statement statement) {}

  private final LocalRank local;
  private final Map<Long, Statement> answers = new HashMap<>();
  private long round;

  Hearing(LocalRank local) {
    this.local = local;
    local.postbox().on(Topic.ANSWER, this::onAnswer);
  }

  private void onAnswer(long sender, byte[] body) {
    Answer answer = Wire.decode(body, Answer.class);
    if (answer.round == round && answer.statement.peer() == sender) {
      answers.put(sender, answer.statement);
    }
  }

  /** Asks the needed ranks, and the others, for whose answers it does not wait long. */
  Scene hold(Set<Long> needed, Set<Long> others, Depth depth, Set<Long> closed) {
    Platform platform = local.platform();
    Set<Long> open = new TreeSet<>(needed);
    open.addAll(others);
    answers.clear();
    byte[] question = Wire.encode(new Question(++round, depth, List.copyOf(closed)));
    open.forEach(peer -> local.postbox().send(peer, Topic.QUESTION, question));
    Map<Long, String> absent = new HashMap<>();
    long endNanos = platform.nanoTime() + LONG_NANOS;
    while (!open.isEmpty() && !local.isClosed() && endNanos - platform.nanoTime() > 0) {
      if (!local.postbox().deliverOne()) {
        open.removeIf(peer -> answers.containsKey(peer) || hasGone(peer, absent));
        if (Collections.disjoint(open, needed) && endNanos - platform.nanoTime() > SHORT_NANOS) {
          endNanos = platform.nanoTime() + SHORT_NANOS;
        }
        platform.park(open.isEmpty() ? 0 : LOOK_NANOS);
      }
    }
    open.forEach(peer -> absent.put(peer, needed.contains(peer) ? Scene.SILENT : "no answer yet"));
    absent.keySet().removeAll(answers.keySet());
    return new Scene(answers.values(), absent);
  }

  private boolean hasGone(long peer, Map<Long, String> absent) {
    Statement.End end = endOf(peer);
    if (end != Statement.End.NONE) {
      absent.put(peer, end == Statement.End.LOST ? "dead, or out of reach" : Scene.CLOSED);
    }
    return end != Statement.End.NONE;
  }

  /** Makes contact with a rank, and says whether it has gone. */
  Statement.End endOf(long peer) {
    return peer == local.id()
        ? Statement.End.NONE
        : Clerk.endOf(local, peer, local.engine().inspector().endOf(peer));
  }
}

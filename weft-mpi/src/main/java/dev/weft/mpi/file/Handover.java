package dev.weft.mpi.file;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.engine.Routine;
import dev.weft.mpi.core.Context;

/**
 * Answers the thread that is next in the queue for a file's lock, once that has said who it is. No
 * caller waits for this, since a rank may take its place in the queue and go before it can say so.
 */
final class Handover extends Routine {
  private final Context context;
  private final Ticket own;
  private final long answer;
  private final Operation word = new Operation();
  private final Operation reply = new Operation();
  private boolean listens;
  private boolean hasReplied;

  Handover(Context context, Ticket own, long answer) {
    this.context = context;
    this.own = own;
    this.answer = answer;
  }

  @Override
  protected Turn resume(Port port) {
    if (!listens) {
      listens = true;
      port.receive(word, context.peer(Context.ANY_SOURCE), context.ownTag(own.wordTag()), 0, 0);
    }
    if (!word.isDone()) {
      return Turn.WAITING;
    }
    if (word.failure() != null) {
      return Turn.FINISHED;
    }
    if (!hasReplied) {
      hasReplied = true;
      Ticket next = Ticket.of(word.signature());
      long tag = context.tagAt(next.rank(), next.turnTag());
      port.send(reply, context.peer(next.rank()), tag, answer, 0);
    }
    return reply.isDone() ? Turn.FINISHED : Turn.WAITING;
  }
}

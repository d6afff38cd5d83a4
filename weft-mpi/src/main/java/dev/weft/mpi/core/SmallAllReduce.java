package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.reduce.Block;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.reduce.Reducer;
import dev.weft.mpi.type.Element;

/**
 * A direct path for the collective that solvers call in every iteration. It sends the same messages
 * as the schedule's recursive doubling, but keeps the data in one {@link Block} from start to
 * finish.
 */
final class SmallAllReduce {
  private final Reducer reducer;
  private final Presence presence;
  private final Operation send = new Operation();
  private final Operation receive = new Operation();

  SmallAllReduce(Reducer reducer, Presence presence) {
    this.presence = presence;
    this.reducer = reducer;
  }

  static boolean suits(Context context, Operator operator, Operand own) {
    return own.length() <= (long) Block.ELEMENTS * own.type.element().bytes()
        && operator.isElementwise(own.type)
        && context.plans.onlyDoubles();
  }

  /** The contribution and the result may overlap. */
  void run(Context context, Operator operator, Element type, Span own, Span result) {
    Block block = reducer.block(type);
    int length = (int) own.length();
    send.buffer().slice(block.left(), 0, length);
    receive.buffer().slice(block.right(), 0, length);
    copy(context, own, block.left(), length);
    long signature =
        context.enterCollective(Signature.of(Kind.ALL_REDUCE, Signature.NO_ROOT, operator, type));
    Checks checks = context.local.checks();
    try {
      checks.journal.enter(presence, context, signature, length);
      Mismatch doubt = null;
      for (int bit = 1; bit < context.size(); bit *= 2) {
        int partner = context.rank() ^ bit;
        exchange(context, partner, signature);
        Mismatch found =
            Arrival.check(context, receive, partner, signature, type, /* exact= */ true);
        doubt = doubt == null ? found : doubt;
        // The order of the operands does not matter, as a block knows only commutative operators.
        block.apply(operator, length);
      }
      if (doubt != null) {
        doubt.warn(context, Journal.current(context));
      }
    } catch (RuntimeException thrown) {
      throw checks.failure(presence, context, signature, thrown);
    } finally {
      checks.journal.leave(presence);
      context.leaveCollective();
    }
    copy(context, block.left(), result, length);
  }

  private static void copy(Context context, Span from, Span to, int length) {
    try {
      from.copyTo(0, to, 0, length);
    } catch (IllegalStateException arenaClosed) {
      throw context.local.errors.bufferFreed();
    }
  }

  private void exchange(Context context, int partner, long signature) {
    Engine engine = context.local.engine;
    long peer = context.peer(partner);
    engine.send(send, peer, context.tagAtMember(partner, context.blockingTag()), signature, 0);
    if (send.isDone()) {
      PointToPoint.check(context.local.errors, send);
    }
    engine.receive(
        receive, peer, context.tagAtMember(context.self(), context.blockingTag()), 0, Engine.WAIT);
    // If the receive has failed the partner is gone, so the send ends too.
    engine.await(send, Platform.FOREVER);
    PointToPoint.check(context.local.errors, receive);
    PointToPoint.check(context.local.errors, send);
  }
}

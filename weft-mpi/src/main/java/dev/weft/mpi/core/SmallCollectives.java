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
 * Direct paths for the collectives that solvers call in every iteration. They send the same
 * messages as the schedules would, but build none, and keep the data in one {@link Block}.
 */
final class SmallCollectives {
  private final Reducer reducer;
  private final Presence presence;
  private final Operation send = new Operation();
  private final Operation receive = new Operation();

  // These never have a buffer.
  private final Operation signal = new Operation();
  private final Operation signalled = new Operation();

  SmallCollectives(Reducer reducer, Presence presence) {
    this.presence = presence;
    this.reducer = reducer;
  }

  static boolean suitAllReduce(Context context, Operator operator, Operand own) {
    return own.length() <= (long) Block.ELEMENTS * own.type.element().bytes()
        && operator.isElementwise(own.type)
        && context.plans.onlyDoubles();
  }

  /** The contribution and the result may overlap. */
  void allReduce(Context context, Operator operator, Element type, Span own, Span result) {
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
        exchange(context, send, partner, receive, partner, signature);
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

  void barrier(Context context, Kind kind) {
    long signature =
        context.enterCollective(Signature.of(kind, Signature.NO_ROOT, null, Element.BYTE));
    Checks checks = context.local.checks();
    try {
      checks.journal.enter(presence, context, signature, 0);
      int rank = context.rank();
      int size = context.size();
      for (int distance = 1; distance < size; distance *= 2) {
        int ahead = rank + distance - (rank + distance < size ? 0 : size);
        int behind = rank - distance + (rank < distance ? size : 0);
        exchange(context, signal, ahead, signalled, behind, signature);
        // With no room and no elements, whatever differs is an error and not a doubt.
        Arrival.check(context, signalled, behind, signature, Element.BYTE, /* exact= */ true);
      }
    } catch (RuntimeException thrown) {
      throw checks.failure(presence, context, signature, thrown);
    } finally {
      checks.journal.leave(presence);
      context.leaveCollective();
    }
  }

  private static void copy(Context context, Span from, Span to, int length) {
    try {
      from.copyTo(0, to, 0, length);
    } catch (IllegalStateException arenaClosed) {
      throw context.local.errors.bufferFreed();
    }
  }

  private static void exchange(
      Context context, Operation send, int to, Operation receive, int from, long signature) {
    Engine engine = context.local.engine;
    engine.sendThenReceive(
        send,
        context.peer(to),
        context.tagAtMember(to, context.blockingTag()),
        signature,
        receive,
        context.peer(from),
        context.tagAtMember(context.self(), context.blockingTag()));
    if (!send.isDone() && receive.failure() != null) {
      engine.cancel(send);
    }
    engine.await(send, Platform.FOREVER);
    PointToPoint.check(context.local.errors, send);
    PointToPoint.check(context.local.errors, receive);
  }
}

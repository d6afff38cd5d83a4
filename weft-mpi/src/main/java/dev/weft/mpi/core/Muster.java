package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import java.util.List;

/**
 * A barrier among the ranks that are leaving, which gives up. It has a tag of its own, so that it
 * meets no collective of a rank that is not leaving.
 */
final class Muster {
  private static final long TAG = Tags.SIDE | Tags.TAG_BITS;

  private Muster() {}

  /** Returns whether all came in time. If not, closing the engine ends what is under way. */
  static boolean meet(LocalRank local, long timeoutNanos) {
    Context world = local.world();
    Engine engine = local.engine;
    long deadline = local.nanoTime() + timeoutNanos;
    for (int distance = 1; distance < world.size(); distance *= 2) {
      int ahead = (world.rank() + distance) % world.size();
      int behind = Math.floorMod(world.rank() - distance, world.size());
      Operation send = new Operation();
      Operation receive = new Operation();
      engine.send(send, world.peer(ahead), world.tagAtMember(ahead, TAG), 0, 0);
      engine.receive(receive, world.peer(behind), world.tagAtMember(world.rank(), TAG), 0, 0);
      for (Operation operation : List.of(send, receive)) {
        if (!engine.await(operation, deadline - local.nanoTime()) || operation.failure() != null) {
          return false;
        }
      }
    }
    return true;
  }
}

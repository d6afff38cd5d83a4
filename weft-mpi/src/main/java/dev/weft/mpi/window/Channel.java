package dev.weft.mpi.window;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Recovery;

/**
 * The kinds of message of a window. They go to the engine's second matcher, the one for untagged
 * messages, so the receive that a window always has posted leaves others their short path.
 */
enum Channel {
  BATCH(0, Engine.STANDING),
  REPLY(1, 0),
  // Synchronous, so that the other side hears of these even if their memory has been freed.
  PUT_DATA(2, Engine.SYNCHRONOUS),
  GET_DATA(3, Engine.SYNCHRONOUS),
  POSTED(4, Engine.DETACHED),
  COMPLETED(5, Engine.DETACHED),
  /** Never sent, so a receive ends only when its source is gone. */
  SILENCE(6, Engine.STANDING);

  private final int tag;
  private final int flags;

  Channel(int tag, int flags) {
    this.tag = tag;
    this.flags = flags | Engine.UNTAGGED;
  }

  /** A rank whose epoch has failed for a death tells nobody, so all such epochs must fail. */
  static void tieHandshakesToAll(Context context) {
    Recovery.treatAsCollective(context, POSTED.tag, COMPLETED.tag);
  }

  void send(Port port, Context context, Operation send, int rank, long signature) {
    port.send(send, context.peer(rank), context.tagAt(rank, tag), signature, flags);
  }

  void receive(Port port, Context context, Operation receive, int rank) {
    int ofReceive = flags & (Engine.UNTAGGED | Engine.STANDING);
    port.receive(receive, context.peer(rank), context.ownTag(tag), 0, ofReceive);
  }
}

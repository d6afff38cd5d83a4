package dev.weft.mpi.file;

import dev.weft.fabric.engine.Access;
import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.PointToPoint;
import dev.weft.mpi.core.Recovery;

/** The ranks that have a file open, and their messages, which have a communicator to themselves. */
final class Team {
  // Tags. Those from LOCK_TAGS on are the lock's.
  static final int RUNS_TAG = 0;
  static final int DATA_TAG = 1;
  static final int LOCK_TAGS = 2;

  final Context context;

  private final Context parent;
  private final Engine engine;

  /** Collective. */
  Team(Context parent) {
    this.parent = parent;
    context = Derivation.copy(parent, Kind.FILE, null).serving(Kind.FILE);
    engine = context.local().engine();
    Recovery.treatAsCollective(context, RUNS_TAG, DATA_TAG);
  }

  int rank() {
    return context.rank();
  }

  int size() {
    return context.size();
  }

  /** Whether this rank does what is done once for all. */
  boolean leads() {
    return rank() == 0;
  }

  String describe(int rank) {
    return parent.describe(rank);
  }

  Operation send(Span data, long length, int rank, int tag, long word) {
    Operation send = new Operation();
    send.buffer().slice(data, 0, length);
    engine.send(send, context.peer(rank), context.tagAt(rank, tag), word, 0);
    return send;
  }

  Operation receive(Span room, long length, int rank, int tag) {
    Operation receive = new Operation();
    receive.buffer().slice(room, 0, length);
    engine.receive(receive, context.peer(rank), context.ownTag(tag), 0, 0);
    return receive;
  }

  /** Waits for a message, and leaves it to be received. */
  Operation probe(int rank, int tag) {
    Operation probe = new Operation();
    engine.probe(
        probe, context.peer(rank), context.ownTag(tag), 0, /* claim= */ false, Engine.WAIT);
    return finish(probe);
  }

  /** Applies an atomic to the leader's memory, and returns the old value. */
  long apply(Access access) {
    Operation atomic = new Operation();
    engine.oneSided().start(atomic, context.peer(0), access);
    return finish(atomic).signature();
  }

  /** Waits for an operation, and throws the error that it ends in. */
  Operation finish(Operation operation) {
    engine.await(operation, Platform.FOREVER);
    PointToPoint.check(parent.local().errors().deferring(), operation);
    return operation;
  }
}

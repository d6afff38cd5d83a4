package dev.weft.mpi.window;

import dev.weft.fabric.engine.Port;
import dev.weft.fabric.engine.Routine;
import dev.weft.fabric.engine.Routines;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.PointToPoint;
import dev.weft.mpi.core.Understudy;
import dev.weft.mpi.core.Undertaking;
import dev.weft.mpi.reduce.Operator;
import java.lang.foreign.Arena;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A window's work at this rank, as an origin and as a target, which goes on until the window or the
 * session is closed. Its methods come between {@link #enter} and {@link #leave}.
 */
final class Agent extends Routine implements Undertaking {
  private final Context context;
  private final Routines routines;
  private final Server server;
  private final @Nullable Lane[] lanes;

  /** Every lane that has work, or a failure to report. */
  private final List<Lane> listed = new ArrayList<>();

  private final ArrayDeque<Access> spareAccesses = new ArrayDeque<>();
  private final ArrayDeque<Batch> spareBatches = new ArrayDeque<>();

  Agent(Context context, Exposed memory) {
    this.context = context;
    routines = context.local().engine().routines();
    server = new Server(context, memory);
    lanes = new Lane[context.size()];
  }

  /** Needs no lock. */
  void start() {
    context.serveWith(this);
    routines.start(this);
    if (operation().isDone()) {
      PointToPoint.check(context.local().errors(), operation());
    }
  }

  @Override
  public Context context() {
    return context;
  }

  @Override
  public @Nullable Lock contestedLock() {
    return server.contestedLock();
  }

  Port enter() {
    Understudy understudy = context.local().understudy();
    if (understudy != null) {
      understudy.beforeCall();
    }

    return routines.enter(this);
  }

  void leave() {
    routines.leave();
  }

  @Override
  protected Turn resume(Port port) {
    server.advance(port);
    boolean isIdle = true;
    for (int i = listed.size() - 1; i >= 0; i--) {
      Lane lane = listed.get(i);
      lane.advance(port);
      isIdle &= lane.isIdle();
      if (lane.isIdle() && !lane.hasFailureToReport()) {
        lane.isListed = false;
        listed.set(i, listed.getLast());
        listed.removeLast();
      }
    }
    return isIdle && server.hasEnded() ? Turn.FINISHED : Turn.WAITING;
  }

  /** Stops serving, and waits until no message uses the window's memory. */
  void stop(Port port) {
    server.stop(port);
    while (!operation().isDone()) {
      routines.awaitTurn(this);
    }
    spareBatches.clear();
  }

  /** As {@link Server#freeAfterBlocks}. */
  boolean freeAfterBlocks(Arena arena) {
    return server.freeAfterBlocks(arena);
  }

  /** Lets other threads in, so anything may have changed afterwards. */
  void awaitTurn() {
    checkRunning();
    routines.awaitTurn(this);
  }

  private void checkRunning() {
    if (operation().isDone()) {
      context.local().checkOpen();
      PointToPoint.check(context.local().errors(), operation());
      throw context
          .local()
          .errors()
          .of(ErrorClass.WINDOW, "cannot finish, because the window was closed");
    }
  }

  Access newAccess(int verb, Operator operator, Ending ending) {
    Access access = spareAccesses.isEmpty() ? new Access() : spareAccesses.removeLast();
    access.reset(verb, operator, ending);
    return access;
  }

  boolean hasRoom(int target) {
    Lane lane = lanes[target];
    return lane == null || lane.hasRoom();
  }

  /** Sets an access going, without waiting. Locks and unlocks are few, and need no room. */
  void issue(Port port, int target, Access access) {
    checkRunning();
    Lane lane = lanes[target];
    if (lane == null) {
      lane = lanes[target] = new Lane(this, context, target);
    }

    if (access.request != null) {
      routines.beginPart(this, access.request);
    }
    if (!lane.isListed) {
      lane.isListed = true;
      listed.add(lane);
    }
    lane.add(access);
    lane.advance(port);
  }

  /** Waits for an access whose call does, and returns its failure. The access is then spare. */
  @Nullable MpiException await(Access access) {
    while (access.users > 0) {
      awaitTurn();
    }
    spareAccesses.addLast(access);
    return access.failure;
  }

  void onReported(int target, MpiException failure) {
    Objects.requireNonNull(lanes[target]).onReported(failure);
  }

  /** Waits for the accesses to a rank, and returns the first failure that is still to report. */
  @Nullable MpiException flush(Port port, int target, boolean atTarget) {
    Lane lane = lanes[target];
    if (lane == null || !lane.isListed) {
      return null;
    }
    lane.await(port, atTarget);
    return lane.takeFailure();
  }

  @Nullable MpiException flushAll(Port port, boolean atTarget) {
    if (listed.isEmpty()) {
      return null;
    }
    for (int i = 0; atTarget && i < listed.size(); i++) {
      listed.get(i).urge();
      listed.get(i).advance(port);
    }
    // The list changes during a wait, and the ranks do not.
    MpiException first = null;
    for (int target = 0; target < lanes.length; target++) {
      MpiException failure = flush(port, target, atTarget);
      first = first == null ? failure : first;
    }
    return first;
  }

  /** Follows the last use of an access's buffers. */
  void finish(Access access) {
    access.source.clear();
    access.result.clear();
    if (access.request != null) {
      routines.endPart(access.request);
    } else if (access.ending == Ending.FLUSH) {
      spareAccesses.addLast(access);
    }
  }

  Batch newBatch() {
    return spareBatches.isEmpty() ? new Batch() : spareBatches.removeLast();
  }

  void recycle(Batch batch) {
    spareBatches.addLast(batch);
  }
}

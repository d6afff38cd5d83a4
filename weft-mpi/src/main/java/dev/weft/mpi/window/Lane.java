package dev.weft.mpi.window;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Port;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.error.Errors;
import java.util.ArrayDeque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * This rank's accesses to one target, which take effect in order. An access goes at once if nothing
 * is in flight, so one access and a flush are one round trip. Otherwise accesses gather in a batch,
 * until it is full, a flush wants it, or the earlier ones have been answered.
 */
final class Lane {
  static final int MOST_IN_FLIGHT = 4;
  private static final int MOST_QUEUED = 64;

  final Errors errors;

  private final Agent agent;
  private final Context context;
  private final int target;

  /** Those for which there is no room in a batch yet. They hold no copy of their data. */
  private final ArrayDeque<Access> queue = new ArrayDeque<>();

  private final ArrayDeque<Batch> inFlight = new ArrayDeque<>(MOST_IN_FLIGHT);
  private @Nullable Batch open;

  // Accesses are numbered from 1. Each of these is the latest that has come so far.
  private long issued;
  private long batched;
  private long sent;
  private long completed;

  /** The latest that a flush covers. A lock that another thread is waiting for may never come. */
  private long flushable;

  /** The latest access that a flush waits for. */
  private long urged;

  /** The latest access that may need its buffers until it is complete. */
  private long holdsBuffers;

  /** The first failure that no call has reported. */
  private @Nullable MpiException unreported;

  /** Why the target can no longer be reached, if so. */
  private @Nullable MpiException broken;

  /** Whether every access that has not been sent is to wait for a flush. */
  private boolean defers;

  /** Whether the agent has it in its list. */
  boolean isListed;

  Lane(Agent agent, Context context, int target) {
    this.agent = agent;
    this.context = context;
    this.target = target;
    errors = context.local().errors().deferring();
  }

  boolean hasRoom() {
    return queue.size() < MOST_QUEUED;
  }

  boolean isIdle() {
    return completed == issued && inFlight.isEmpty();
  }

  boolean hasFailureToReport() {
    return unreported != null;
  }

  void add(Access access) {
    defers = access.isDeferred && (defers || sent == issued);
    access.users = 1;
    queue.addLast(access);
    issued++;
    if (!access.asksForLock()) {
      flushable = issued;
    }
    if (access.fetches() || access.length >= Batch.BULK_BYTES) {
      holdsBuffers = issued;
    }
    if (access.ending == Ending.RETURN) {
      urged = issued;
    }
  }

  /** Lets the accesses so far go without waiting for company. */
  void urge() {
    urged = issued;
  }

  /** Waits until the accesses so far are complete at the target, or only need no buffer here. */
  void await(Port port, boolean atTarget) {
    long mustBeBatched = flushable;
    long mustBeComplete = atTarget ? flushable : holdsBuffers;
    if (mustBeComplete > urged) {
      urged = mustBeComplete;
      advance(port);
    }
    while (batched < mustBeBatched || completed < mustBeComplete) {
      agent.awaitTurn();
    }
  }

  /** The first failure since this was last asked. */
  @Nullable MpiException takeFailure() {
    MpiException failure = unreported;
    unreported = null;
    return failure;
  }

  /** Spares the next flush a failure that a call is about to throw. */
  @SuppressWarnings("ReferenceEquality")
  void onReported(MpiException failure) {
    unreported = unreported == failure ? null : unreported;
  }

  void advance(Port port) {
    do {
      while (!inFlight.isEmpty() && inFlight.getFirst().isOver(port)) {
        Batch answered = inFlight.removeFirst();
        answered.settle(this);
        completed = answered.lastAccess;
        agent.recycle(answered);
      }
      if (broken != null) {
        failTheRest(broken);
      } else {
        fill();
      }
    } while (trySend(port));
  }

  private void fill() {
    while (!queue.isEmpty() && (open == null || !open.isFull())) {
      if (open == null) {
        open = agent.newBatch();
      }
      if (open.add(queue.getFirst(), this)) {
        batched++;
        release(queue.removeFirst());
      }
    }
  }

  private boolean trySend(Port port) {
    Batch batch = open;
    if (batch == null
        || (defers && !batch.isFull() && urged <= sent)
        || !(inFlight.isEmpty() || mayFollow(batch))) {
      return false;
    }
    open = null;
    batch.lastAccess = sent = batched;
    inFlight.addLast(batch);
    batch.send(port, context, target);
    return true;
  }

  private boolean mayFollow(Batch batch) {
    return (batch.isFull() || urged > sent)
        && inFlight.size() < MOST_IN_FLIGHT
        && !inFlight.getLast().holdsUpLane();
  }

  private void failTheRest(MpiException cause) {
    if (open != null) {
      open.abandon(this, cause);
      agent.recycle(open);
      open = null;
    }
    for (Access access; (access = queue.pollFirst()) != null; release(access)) {
      fail(access, cause);
    }
    batched = issued;
    if (inFlight.isEmpty()) {
      completed = issued;
    }
  }

  /**
   * Gives the target up, and returns the error for that. Without a failure, a reply was garbled.
   */
  MpiException breakOff(@Nullable Failure failure) {
    if (broken == null) {
      broken = failure != null ? errors.of(failure) : garbled();
    }
    fail(null, broken);
    return broken;
  }

  /** Keeps a failure for the access's own call or request, and for the next flush. */
  void fail(@Nullable Access access, MpiException cause) {
    if (access != null && access.failure == null) {
      access.failure = cause;
    }
    if (unreported == null && (access == null || access.ending != Ending.RETURN)) {
      unreported = cause;
    }
  }

  void release(Access access) {
    if (--access.users == 0) {
      agent.finish(access);
    }
  }

  MpiException refusal(int reason, long offset, int rank) {
    return switch (reason) {
      case Page.OUTSIDE ->
          errors.of(
              ErrorClass.RANGE,
              String.format(
                  Locale.ROOT,
                  "finds that an access from byte %,d on lay outside the memory that rank %d has in the window",
                  offset,
                  target));
      case Page.FREED ->
          errors.of(
              ErrorClass.WINDOW,
              "finds that rank " + target + " has closed the arena of its memory in the window");
      case Page.HOLDER_GONE ->
          errors.of(
              errors.classOfGoing(context.peer(rank)),
              "cannot lock rank "
                  + target
                  + ", because rank "
                  + rank
                  + " has gone without unlocking it");
      default -> garbled();
    };
  }

  private MpiException garbled() {
    return errors.of(
        ErrorClass.PEER,
        "cannot finish, because a message to or from rank " + target + " was garbled");
  }
}

package dev.weft.mpi.window;

import dev.weft.fabric.engine.Port;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.error.Errors;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A window, beneath both of its faces. {@link Windows} makes one. */
public final class WindowCore {
  private final Context context;
  private final Errors errors;
  private final Directory directory;
  private final Exposed memory = new Exposed();
  private final @Nullable Allocation allocation;
  private final Agent agent;
  private final Epochs epochs;
  private final Accesses accesses;
  private final Locks locks;
  private final Handshakes handshakes;

  /**
   * Memory that goes with the window.
   *
   * @param segments every rank's if they share it, and otherwise this rank's alone
   */
  record Allocation(Arena arena, List<MemorySegment> segments, boolean isShared) {}

  /** Without memory of its own, it is dynamic. */
  WindowCore(
      Context context, Directory directory, @Nullable Span own, @Nullable Allocation allocation) {
    this.context = context;
    this.directory = directory;
    this.allocation = allocation;
    errors = context.local().errors();
    if (own != null) {
      memory.attach(own);
    }
    agent = new Agent(context, memory);
    epochs = new Epochs(errors, context.size());
    accesses = new Accesses(this, context, agent, epochs, directory);
    locks = new Locks(this, agent, epochs, context.size());
    handshakes = new Handshakes(this, context, agent, epochs);
    agent.start();
  }

  /** The window's own communicator. */
  public Context context() {
    return context;
  }

  public Accesses accesses() {
    return accesses;
  }

  public Locks locks() {
    return locks;
  }

  public Handshakes handshakes() {
    return handshakes;
  }

  /** Starts an access. */
  public Call begin() {
    checkOpen();
    return context.begin();
  }

  public boolean isClosed() {
    return epochs.isClosed();
  }

  public void checkOpen() {
    context.local().checkOpen();
    if (isClosed()) {
      throw closed();
    }
  }

  private MpiException closed() {
    return errors.of(ErrorClass.WINDOW, "uses a window that has been closed");
  }

  /** The bytes that a rank has in a window that is not dynamic. */
  public long bytesAt(int rank) {
    checkDynamic(false);
    context.checkRank(rank, "rank");
    return directory.of(rank).bytes();
  }

  /** The memory that was allocated for this rank, or for any rank of a shared window. */
  public MemorySegment segment(int rank) {
    checkOpen();
    context.checkRank(rank, "rank");
    if (allocation == null || !(allocation.isShared || rank == context.rank())) {
      throw errors.of(
          ErrorClass.WINDOW,
          rank == context.rank()
              ? "needs a window that has allocated its memory"
              : "needs a shared window to reach another rank's memory");
    }
    return allocation.segments.get(allocation.isShared ? rank : 0);
  }

  /** Adds memory to a dynamic window, and returns its displacement. */
  public long attach(Consumer<Operand> binder) {
    checkDynamic(true);
    Span region = Windows.bind(errors, binder);
    enter();
    try {
      return memory.attach(region);
    } finally {
      agent.leave();
    }
  }

  public void detach(long displacement) {
    checkDynamic(true);
    enter();
    try {
      if (!memory.detach(displacement)) {
        throw errors.of(
            ErrorClass.RANGE, "finds no memory that was attached at displacement " + displacement);
      }
    } finally {
      agent.leave();
    }
  }

  /** Waits until the accesses to a rank are complete there, or only need their buffers no more. */
  public void flush(int rank, boolean atTarget) {
    if (!isTarget(rank)) {
      return;
    }
    Port port = enter();
    try {
      epochs.checkAccess(rank);
      report(agent.flush(port, rank, atTarget));
    } finally {
      agent.leave();
    }
  }

  public void flushAll(boolean atTarget) {
    Port port = enter();
    try {
      epochs.checkAnyAccess();
      report(agent.flushAll(port, atTarget));
    } finally {
      agent.leave();
    }
  }

  /** Orders this thread's loads and stores with those of others, and serves what has arrived. */
  public void sync() {
    checkOpen();
    if (context.local().understudy() != null) {
      // A loop that watches the window's memory must let the other simulated ranks run.
      context.local().platform().giveWay();
    }
    context.local().engine().poll();
    VarHandle.fullFence();
  }

  /**
   * Completes every rank's accesses. Collective, even if it fails here.
   *
   * @param opens whether accesses may follow
   */
  public void fence(boolean opens) {
    MpiException misuse;
    MpiException failure;
    Port port = enter();
    try {
      misuse = epochs.fence(opens);
      failure = misuse == null ? agent.flushAll(port, /* atTarget= */ true) : null;
    } finally {
      agent.leave();
    }
    barrier(Kind.FENCE);
    if (misuse != null) {
      throw misuse;
    }
    report(failure);
  }

  /**
   * Ends this rank's epochs, and waits for every rank to. Collective. A second call does nothing.
   */
  public void close() {
    boolean isStarted;
    agent.enter();
    try {
      if (!epochs.close()) {
        return;
      }
      isStarted = epochs.isStarted();
    } finally {
      agent.leave();
    }
    boolean allHaveClosed = false;
    try {
      if (!context.local().isClosed()) {
        MpiException failure = isStarted ? handshakes.finishAccesses() : releaseLocks();
        Recovery.finish(context, Kind.WINDOW_CLOSE, () -> barrier(Kind.WINDOW_CLOSE));
        allHaveClosed = true;
        report(failure);
      }
    } finally {
      withdraw(allHaveClosed);
    }
  }

  private @Nullable MpiException releaseLocks() {
    Port port = agent.enter();
    try {
      return locks.releaseAll(port);
    } finally {
      agent.leave();
    }
  }

  /** If a rank may still send accesses, the agent stays to refuse them, so that none waits. */
  void withdraw(boolean allHaveClosed) {
    handshakes.withdraw();
    boolean isFreedLater;
    Port port = agent.enter();
    try {
      memory.clear();
      if (allHaveClosed) {
        agent.stop(port);
      }
      isFreedLater = allocation != null && agent.freeAfterBlocks(allocation.arena);
    } finally {
      agent.leave();
    }

    if (allocation != null && !isFreedLater) {
      try {
        allocation.arena.close();
      } catch (IllegalStateException inUse) {
        throw errors.of(
            ErrorClass.WINDOW, "cannot free the window's memory, which a native call is using");
      }
    }
  }

  private void barrier(Kind kind) {
    VarHandle.fullFence();
    try (Call call = context.begin()) {
      Collectives.barrier(context, call, kind);
    }
    VarHandle.fullFence();
  }

  /** Takes the engine's lock, until the agent leaves, if the window is open. */
  Port enter() {
    context.local().checkOpen();
    Port port = agent.enter();
    // Under the lock, so that nothing is sent after close has flushed.
    if (isClosed()) {
      agent.leave();
      throw closed();
    }
    return port;
  }

  /** Checks a target, and returns false if it is the rank that stands for none. */
  boolean isTarget(int rank) {
    checkOpen();
    if (rank != Context.NO_RANK) {
      context.checkRank(rank, "target");
    }
    return rank != Context.NO_RANK;
  }

  /** Throws a failure that was deferred, if there is one, as the current call's. */
  void report(@Nullable MpiException deferred) {
    if (deferred != null) {
      throw errors.of(deferred);
    }
  }

  private void checkDynamic(boolean wanted) {
    checkOpen();
    if ((directory.of(0).bytes() == Directory.UNKNOWN) != wanted) {
      throw errors.of(
          ErrorClass.WINDOW,
          wanted ? "needs a dynamic window" : "needs a window that is not dynamic");
    }
  }
}

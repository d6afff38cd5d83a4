package dev.weft.mpi.window;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Port;
import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Groups;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.core.PointToPoint;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Epochs among some of the ranks. A target's post tells its origins that they may start, and each
 * origin's complete tells the target that its accesses are over.
 */
public final class Handshakes {
  private final WindowCore window;
  private final Context context;
  private final Engine engine;
  private final Agent agent;
  private final Epochs epochs;

  /** From a post until its end, a receive for each origin's complete. */
  private final AtomicReference<@Nullable List<Operation>> exposure = new AtomicReference<>();

  Handshakes(WindowCore window, Context context, Agent agent, Epochs epochs) {
    this.window = window;
    this.context = context;
    this.agent = agent;
    this.epochs = epochs;
    engine = context.local().engine();
  }

  /** Does not wait. */
  public synchronized void post(Members group) {
    BitSet origins = ranksOf(group);
    if (exposure.get() != null) {
      throw context.local().errors().of(ErrorClass.EPOCH, "comes within the epoch of another post");
    }
    VarHandle.fullFence();
    exposure.set(expect(Channel.COMPLETED, origins));
    tell(Channel.POSTED, origins);
  }

  /** Waits until each target has posted. */
  public void start(Members group) {
    BitSet targets = ranksOf(group);
    window.enter();
    try {
      epochs.beginStart();
    } finally {
      agent.leave();
    }
    BitSet started = null;
    try {
      awaitAll(expect(Channel.POSTED, targets));
      started = targets;
    } finally {
      endStart(started);
    }
  }

  public void complete() {
    window.checkOpen();
    window.report(finishAccesses());
  }

  /** The targets are told even if an access has failed, and the failure is returned. */
  @Nullable MpiException finishAccesses() {
    BitSet targets;
    MpiException failure;
    Port port = agent.enter();
    try {
      targets = epochs.beginComplete();
      try {
        failure = agent.flushAll(port, /* atTarget= */ true);
      } finally {
        epochs.endStart(null);
      }
    } finally {
      agent.leave();
    }
    tell(Channel.COMPLETED, targets);
    return failure;
  }

  /** Ends the epoch of a post, once each origin has completed. */
  public void await() {
    List<Operation> completions = posted();
    try {
      awaitAll(completions);
    } finally {
      exposure.compareAndSet(completions, null);
    }
  }

  /** Ends the epoch of a post if that takes no waiting, and returns whether it has. */
  public boolean test() {
    List<Operation> completions = posted();
    engine.poll();
    if (!completions.stream().allMatch(Operation::isDone)) {
      return false;
    }
    await();
    return true;
  }

  /** Gives up the epoch of a post, if there is one. */
  void withdraw() {
    List<Operation> completions = exposure.getAndSet(null);
    if (completions != null) {
      completions.forEach(engine::cancel);
    }
  }

  private List<Operation> posted() {
    window.checkOpen();
    List<Operation> completions = exposure.get();
    if (completions == null) {
      throw context.local().errors().of(ErrorClass.EPOCH, "comes without a post");
    }
    return completions;
  }

  private void endStart(@Nullable BitSet targets) {
    agent.enter();
    try {
      epochs.endStart(targets);
    } finally {
      agent.leave();
    }
  }

  private BitSet ranksOf(Members group) {
    window.checkOpen();
    Groups.checkWithin(group, context);
    BitSet ranks = new BitSet();
    group.peers().forEach(peer -> ranks.set(context.rankOf(peer)));
    return ranks;
  }

  private void tell(Channel channel, BitSet ranks) {
    ranks.stream().forEach(rank -> channel.send(engine, context, new Operation(), rank, 0));
  }

  private List<Operation> expect(Channel channel, BitSet ranks) {
    List<Operation> receives = new ArrayList<>();
    for (int rank : ranks.stream().toArray()) {
      receives.add(new Operation());
      channel.receive(engine, context, receives.getLast(), rank);
    }
    return receives;
  }

  /** Fails as soon as one does, without waiting for the ranks that are still there. */
  private void awaitAll(List<Operation> receives) {
    List<Operation> left = new ArrayList<>(receives);
    try {
      while (!left.isEmpty()) {
        engine.awaitAny(left.toArray(Operation[]::new), Platform.FOREVER);
        left.removeIf(this::hasSucceeded);
      }
    } finally {
      left.forEach(engine::cancel);
    }
    VarHandle.fullFence();
  }

  private boolean hasSucceeded(Operation receive) {
    boolean isDone = receive.isDone();
    if (isDone) {
      PointToPoint.check(context.local().errors(), receive);
    }
    return isDone;
  }
}

package dev.weft.mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.window.WindowCore;
import dev.weft.mpi.window.WindowDuty;
import dev.weft.mpi.window.Windows;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Memory that the other ranks of a communicator read and write without this one taking part. Their
 * accesses finish even while it computes.
 *
 * {@snippet :
 * try (Window window = Window.of(world, Data.of(cells))) {
 *   try (Epoch _ = window.lock(neighbour)) {
 *     window.at(neighbour, 8).put(Data.of(row));
 *   }
 * }
 * }
 *
 * <p>An access needs an <em>epoch</em>, which a lock, a {@link #fence} or a {@link #start} opens.
 * Its data belongs to the window until the epoch ends or is flushed, so it cannot be of a confined
 * arena. One rank's accesses to one target take effect in the order of their calls. Epochs belong
 * to the rank, and any of its threads may use them.
 *
 * <p>Making a window is collective, and if it fails at one rank it fails at all.
 */
public final class Window implements AutoCloseable {
  final WindowCore core;
  private final WindowDuty duty;

  private Window(WindowCore core) {
    this.core = core;
    duty = new WindowDuty(core);
  }

  /** A window on memory that this rank has already. An index counts the data's elements. */
  public static Window of(Communicator communicator, Data memory) {
    return new Window(
        Windows.create(
            contextOf(communicator),
            () -> {
              Data all = withGaps(memory);
              return offer(memory.type(), memory.count(), operand -> Data.bind(operand, all));
            }));
  }

  /** A window on so many zeroed elements off the heap, which {@link #segment()} gives. */
  public static Window allocate(Communicator communicator, Datatype type, long count) {
    return new Window(Windows.create(contextOf(communicator), () -> offer(type, count, null)));
  }

  /**
   * Like {@link #allocate}, for ranks of one host, as those of {@link Communicator#splitByHost}
   * are. Each can load and store any other's memory through {@link #segment(int)}. The parts follow
   * one another in rank order.
   */
  public static Window allocateShared(Communicator communicator, Datatype type, long count) {
    return new Window(Windows.shared(contextOf(communicator), () -> offer(type, count, null)));
  }

  /**
   * A window with no memory until a rank {@linkplain #attach attaches} some. An index counts bytes.
   */
  public static Window dynamic(Communicator communicator) {
    return new Window(Windows.dynamic(contextOf(communicator)));
  }

  /** The ranks, numbered as in the communicator. */
  public Group group() {
    return new Group(core.context().group(), core.context().local().id());
  }

  /** The length of a rank's memory, in a window that is not dynamic. */
  public long byteSize(int rank) {
    return core.bytesAt(rank);
  }

  /** The memory that the window allocated for this rank. Closing the window frees it. */
  public MemorySegment segment() {
    return core.segment(core.context().rank());
  }

  /** Any rank's memory in a shared window. Locks, fences and {@link #sync} order its use. */
  public MemorySegment segment(int rank) {
    return core.segment(rank);
  }

  /**
   * Adds memory to a dynamic window, and returns the index at which other ranks reach it. That is
   * where the last of this rank's attached memory ends, or 0. No other rank takes part.
   */
  public long attach(Data memory) {
    return core.attach(operand -> Data.bind(operand, withGaps(memory)));
  }

  /** Takes out the memory for which {@link #attach} returned this index. */
  public void detach(long index) {
    core.detach(index);
  }

  /** A rank's memory from an index on. The result may be kept, and used in any epoch. */
  public RemoteData at(int rank, long index) {
    return new RemoteData(core, rank, index, null);
  }

  /** Waits until this rank alone holds a rank's lock. Ranks get a lock in the order of asking. */
  public Epoch lock(int rank) {
    return lock(rank, /* exclusive= */ true);
  }

  /** Waits until this rank shares a rank's lock, which keeps out those that want it alone. */
  public Epoch lockShared(int rank) {
    return lock(rank, /* exclusive= */ false);
  }

  /** Waits until this rank shares every rank's lock. */
  public Epoch lockAll() {
    core.locks().lockAll(/* isVouchedFor= */ false);
    duty.setAllLocked(true);
    return new Epoch(
        core,
        () -> {
          duty.setAllLocked(false);
          core.locks().unlockAll();
        });
  }

  /** Completes every rank's accesses, and opens an epoch for all to access all. Collective. */
  public void fence() {
    core.fence(/* opens= */ true);
  }

  /** Like {@link #fence}, but opens no epoch. */
  public void lastFence() {
    core.fence(/* opens= */ false);
  }

  /** Lets some ranks {@link #start} an epoch on this one. Does not wait. */
  public Exposure post(Group origins) {
    core.handshakes().post(Group.membersOf(origins));
    return new Exposure(core);
  }

  /** Waits until each target has {@linkplain #post posted} to this rank. */
  public Epoch start(Group targets) {
    core.handshakes().start(Group.membersOf(targets));
    return new Epoch(core, core.handshakes()::complete);
  }

  /** Waits until this rank's accesses to a target are complete there. The epoch stays open. */
  public void flush(int rank) {
    core.flush(rank, /* atTarget= */ true);
  }

  /** Like {@link #flush}, for every target. */
  public void flushAll() {
    core.flushAll(/* atTarget= */ true);
  }

  /** Waits until what was fetched from a target has come, and what was sent may be changed. */
  public void flushLocal(int rank) {
    core.flush(rank, /* atTarget= */ false);
  }

  /** Like {@link #flushLocal}, for every target. */
  public void flushLocalAll() {
    core.flushAll(/* atTarget= */ false);
  }

  /** Orders this thread's loads and stores of the window's memory with the accesses of others. */
  public void sync() {
    core.sync();
  }

  /**
   * Ends this rank's epochs, waits for every rank to close the window, and frees what it allocated.
   * Collective.
   */
  @Override
  public void close() {
    duty.close();
  }

  private Epoch lock(int rank, boolean exclusive) {
    core.locks().lock(rank, exclusive, /* isVouchedFor= */ false);
    duty.setLocked(rank, /* isHeld= */ true);
    return new Epoch(
        core,
        () -> {
          duty.setLocked(rank, /* isHeld= */ false);
          core.locks().unlock(rank);
        });
  }

  private static Context contextOf(@Nullable Communicator communicator) {
    return Arguments.required(communicator, ErrorClass.COMMUNICATOR, "a communicator").context;
  }

  private static Windows.Offer offer(
      @Nullable Datatype type, long count, @Nullable Consumer<Operand> memory) {
    TypeMap map = Datatype.mapOf(type);
    return new Windows.Offer(count, map.extent(), map.extent(), map.element(), memory);
  }

  /**
   * All the memory from the first element to the last, so that an index means what it does here.
   */
  private static Data withGaps(@Nullable Data memory) {
    Data data = Arguments.required(memory, ErrorClass.BUFFER, "data");
    TypeMap map = data.type().map;
    Datatype primitive = map.isRegular() ? Datatype.ofPrimitive(map.element().javaType()) : null;
    return data.as(Objects.requireNonNullElse(primitive, Datatype.BYTE));
  }
}

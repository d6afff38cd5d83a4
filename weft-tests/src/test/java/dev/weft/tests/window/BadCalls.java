package dev.weft.tests.window;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Op;
import dev.weft.mpi.RemoteData;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.nio.IntBuffer;

/** Calls that are refused, and leave the window as it was. For four ranks. */
record BadCalls(Communicator world) {
  private static final Data TWO = Data.of(new int[] {1, 2});

  @Scenario
  void outsideTheWindow() {
    int[] cells = new int[4 + world.rank()];
    try (Window window = Window.of(world, Data.of(cells));
        Epoch _ = window.lockAll()) {
      assertRefused(
          ErrorClass.RANGE,
          "put reaches from index 4 to 5, but rank 1 has 5 ints in the window",
          () -> window.at(1, 4).put(TWO));
      assertRefused(
          ErrorClass.RANGE,
          "accumulate reaches from index 0 to 4, but rank 0 has 4 ints in the window",
          () -> window.at(0, 0).as(Datatype.INT.vector(2, 1, 4)).accumulate(TWO, Op.SUM));
      assertRefused(
          ErrorClass.RANGE,
          "iput needs a displacement of at least 0, but was given -1",
          () -> window.at(1, -1).iput(TWO));
      assertRefused(
          ErrorClass.RANGE,
          "put was given 2 ints at 4,611,686,018,427,387,904, which no window could hold",
          () -> window.at(1, 1L << 62).put(TWO));
      assertRefused(
          ErrorClass.RANK,
          "put was given target 4, but window of world has ranks 0 to 3",
          () -> window.at(4, 0).put(TWO));
    }
    assertThat(cells).containsOnly(0);
  }

  @Scenario
  void badData() {
    try (Window window = Window.allocate(world, Datatype.INT, 4);
        Epoch _ = window.lockAll();
        Arena confined = Arena.ofConfined()) {
      RemoteData place = window.at(1, 0);
      assertRefused(
          ErrorClass.TYPE,
          "fetchAndOp was given longs, but rank 1 has ints in the window",
          () -> place.fetchAndOp(1L, Op.SUM));
      assertRefused(
          ErrorClass.TYPE,
          "put would move floats, but the target has ints",
          () -> place.as(Datatype.INT).put(Data.of(new float[1])));
      assertRefused(
          ErrorClass.COUNT,
          "put needs data that fills whole elements of 3 ints, but was given 2 ints",
          () -> place.as(Datatype.INT.contiguous(3)).put(TWO));
      assertRefused(
          ErrorClass.TRUNCATED,
          "getAccumulate would move 2 ints, but the buffer has room for 1 int",
          () -> place.getAccumulate(TWO, Data.of(new int[1]), Op.SUM));
      assertRefused(
          ErrorClass.OP,
          "accumulate needs a built-in operator, as a function cannot run at the target",
          () -> place.accumulate(TWO, Op.ofInts(Integer::sum)));
      assertRefused(
          ErrorClass.OP,
          "accumulate cannot apply MIN_LOCATION to ints",
          () -> place.accumulate(TWO, Op.MIN_LOCATION));
      assertThatThrownBy(() -> place.get(Data.of(confined.allocate(4))))
          .hasMessageContaining("cannot be confined to one thread");
      assertRefused(
          ErrorClass.WINDOW,
          "segment needs a shared window to reach another rank's memory",
          () -> window.segment(world.rank() ^ 1));
      assertRefused(ErrorClass.WINDOW, "attach needs a dynamic window", () -> window.attach(TWO));
    }
  }

  @Scenario
  void outsideAnEpoch() {
    Window window = Window.allocate(world, Datatype.INT, 4);
    String none = " comes outside an epoch: call fence, lock, lockAll or start first";
    assertRefused(ErrorClass.EPOCH, "put" + none, () -> window.at(0, 0).put(TWO));
    window.fence();
    window.lastFence();
    assertRefused(ErrorClass.EPOCH, "flushAll" + none, () -> window.flushAll());
    try (Epoch _ = window.lockShared(1)) {
      assertRefused(
          ErrorClass.EPOCH,
          "put needs a lock on rank 0, but this rank holds none",
          () -> window.at(0, 0).put(TWO));
      assertRefused(
          ErrorClass.EPOCH,
          "lockAll comes while this rank holds a lock on rank 1",
          () -> window.lockAll());
      if (world.rank() == 0) {
        assertRefused(
            ErrorClass.EPOCH,
            "lastFence comes while this rank holds a lock on rank 1",
            () -> window.lastFence());
      }
    }
    if (world.rank() != 0) {
      window.lastFence();
    }
    try (Epoch _ = window.start(world.group().include())) {
      assertRefused(
          ErrorClass.EPOCH,
          "put was given rank 2, which is not in the group that start was given",
          () -> window.at(2, 0).put(TWO));
      assertRefused(
          ErrorClass.EPOCH, "lock comes within the epoch of a start", () -> window.lock(0));
    }
    window.close();
    window.close();
    assertRefused(
        ErrorClass.WINDOW,
        "put uses a window that has been closed",
        () -> window.at(0, 0).put(TWO));
  }

  @Scenario
  void aWindowThatFailsAtOneRankFailsAtAll() {
    boolean isAtFault = world.rank() == 2;
    String others = " cannot make the window, because it has failed at rank 2";
    IntBuffer buffer = IntBuffer.allocate(1);
    assertRefused(
        isAtFault ? ErrorClass.BUFFER : ErrorClass.WINDOW,
        "Window.of" + (isAtFault ? " must write 1 int, but the buffer is read-only" : others),
        () -> Window.of(world, Data.of(isAtFault ? buffer.asReadOnlyBuffer() : buffer)));
    assertRefused(
        isAtFault ? ErrorClass.COUNT : ErrorClass.WINDOW,
        "allocateShared"
            + (isAtFault ? " needs a size from 0 to 70,368,744,177,664, but was given -1" : others),
        () -> Window.allocateShared(world, Datatype.BYTE, isAtFault ? -1 : 1));
    assertThatThrownBy(
            () -> (isAtFault ? Window.dynamic(world) : Window.of(world, Data.of(buffer))).close())
        .hasMessageContaining("makes another kind of window than rank");
  }

  @Scenario
  void memoryThatItsOwnerHasFreed() {
    Arena arena = Arena.ofShared();
    try (Window window = Window.of(world, Data.of(arena.allocate(100_000)));
        Epoch _ = window.lockShared(0)) {
      arena.close();
      world.barrier();
      for (int length : new int[] {8, 40_000, 100_000}) {
        window.at(0, 0).put(Data.of(new byte[length]));
        assertThatThrownBy(() -> window.flush(0)).hasMessageContaining("arena");
        window.at(0, 0).get(Data.of(new byte[length]));
        assertThatThrownBy(() -> window.flush(0)).hasMessageContaining("arena");
      }
    }
  }
}

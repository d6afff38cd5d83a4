package dev.weft.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Op;
import dev.weft.mpi.RemoteData;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Garbage;
import dev.weft.tests.ranks.Scenario;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Small accesses and flushes make no garbage of their own. Heap arrays are copied only a word at a
 * time here, as a longer copy makes a segment that the JIT does not always remove. For two ranks.
 */
record Allocation(Communicator world) {
  private static final int WARM_UP_ROUNDS = 60_000;
  private static final int ROUNDS = 30_000;

  @Scenario
  void inSteadyState() {
    Data one = Data.of(new long[1]);
    Data four =
        Data.of(ByteBuffer.allocateDirect(32).order(ByteOrder.nativeOrder())).as(Datatype.LONG);
    try (Window window = Window.of(world, Data.of(new long[16]));
        Epoch _ = window.lockAll()) {
      int peer = 1 - world.rank();
      RemoteData cell = window.at(peer, 0);
      RemoteData column = cell.as(Datatype.LONG.vector(4, 1, 4));
      Runnable round =
          () -> {
            cell.put(one);
            cell.accumulate(one, Op.SUM);
            column.replace(four);
            window.flush(peer);
            cell.fetchAndOp(1L, Op.SUM);
          };
      Garbage.compileSystemCalls();
      // The rank that finishes first sends a message early, which must not load classes then.
      world.send(1, world.rank(), 0);
      world.recvInt(world.rank(), 0);
      // Copying to and from native memory makes garbage until it is compiled.
      repeat(round, WARM_UP_ROUNDS);
      ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
      long before = threads.getCurrentThreadAllocatedBytes();
      repeat(round, ROUNDS);
      assertThat((threads.getCurrentThreadAllocatedBytes() - before) / ROUNDS).isZero();
    }
  }

  private static void repeat(Runnable round, int times) {
    for (int i = 0; i < times; i++) {
      round.run();
    }
  }
}

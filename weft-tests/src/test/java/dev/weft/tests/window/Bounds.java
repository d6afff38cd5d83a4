package dev.weft.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Op;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Far more data than the heap and the direct buffers may hold. For two ranks. */
record Bounds(Communicator world) {
  private static final int BLOCK = 64;
  private static final int BLOCKS = 65_536;

  @Scenario
  void largeStridedAccessesStream() {
    long reach = 2L * BLOCK * BLOCKS;
    Datatype stripes = Datatype.LONG.vector(BLOCKS, BLOCK, 2 * BLOCK);
    try (Arena arena = Arena.ofShared();
        Window window = Window.allocate(world, Datatype.LONG, world.rank() * reach)) {
      if (world.rank() == 0) {
        MemorySegment own = arena.allocate(ValueLayout.JAVA_LONG, reach);
        for (long i = 0; i < reach; i++) {
          own.setAtIndex(ValueLayout.JAVA_LONG, i, i);
        }
        Data even = Data.of(own).as(stripes);
        Data odd = Data.of(own).from(BLOCK * Long.BYTES).as(stripes);
        try (Epoch _ = window.lock(1)) {
          window.at(1, BLOCK).put(even);
          window.at(1, BLOCK).accumulate(even, Op.SUM);
          window.at(1, BLOCK).get(odd);
        }
        assertThat(
                LongStream.range(0, reach)
                    .filter(
                        i ->
                            own.getAtIndex(ValueLayout.JAVA_LONG, i)
                                != (i / BLOCK % 2 == 0 ? i : 2 * (i - BLOCK)))
                    .count())
            .isZero();
      }
    }
  }

  @Scenario
  void accessesThatAreNeverFlushedDoNotPileUp() {
    int rounds = 400_000;
    long[] sums = new long[16];
    long[] ones = new long[16];
    Arrays.fill(ones, 1);
    try (Window window = Window.of(world, Data.of(sums));
        Epoch _ = window.lockAll()) {
      for (int i = 0; i < rounds; i++) {
        window.at(1 - world.rank(), 0).accumulate(Data.of(ones), Op.SUM);
      }
    }
    assertThat(sums).containsOnly(rounds);
  }
}

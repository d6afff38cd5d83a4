package dev.weft.tests.api;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Messages that a copy would not fit beside: run with a small heap, and two ranks. */
record LargeMessages(Communicator world) {
  private static final long LONGS = (1L << 28) + 1_000;

  /** Odd, so that the samples fall at every place within a chunk. */
  private static final int STEP = 509;

  @Scenario
  void over2GiB() {
    try (Arena arena = Arena.ofShared()) {
      MemorySegment memory = arena.allocate(JAVA_LONG, LONGS);
      Data data = Data.of(memory).as(Datatype.LONG);
      if (world.rank() == 0) {
        LongStream.iterate(LONGS - 1, i -> i >= 0, i -> i - STEP)
            .forEach(i -> memory.setAtIndex(JAVA_LONG, i, i));
        world.send(data, 1, 0);
      } else {
        assertThat(world.recv(data, 0, 0).byteSize()).isEqualTo(8 * LONGS);
        assertThat(
                LongStream.iterate(LONGS - 1, i -> i >= 0, i -> i - STEP)
                    .filter(i -> memory.getAtIndex(JAVA_LONG, i) != i)
                    .count())
            .isZero();
      }
    }
  }

  /** The sender repeats one MiB with gaps, and the receiver leaves gaps of its own. */
  @Scenario
  void over2GiBWithGapsAtBothEnds() {
    int block = 1 << 16;
    long blocks = 4_100;
    if (world.rank() == 0) {
      long[] numbers = LongStream.range(0, 2L * block).toArray();
      world.send(
          Data.of(numbers).as(Datatype.LONG.vector(block / 64, 64, 128).vector(blocks, 1, 0), 1),
          1,
          0);
      return;
    }
    try (Arena arena = Arena.ofShared()) {
      MemorySegment memory = arena.allocate(JAVA_LONG, blocks * (block + 1));
      world.recv(Data.of(memory).as(Datatype.LONG.vector(blocks, block, block + 1), 1), 0, 0);
      LongUnaryOperator expected = i -> i == block ? 0 : i / 64 * 128 + i % 64;
      assertThat(
              LongStream.iterate(blocks * (block + 1) - 1, i -> i >= 0, i -> i - STEP)
                  .filter(
                      i -> memory.getAtIndex(JAVA_LONG, i) != expected.applyAsLong(i % (block + 1)))
                  .count())
          .isZero();
    }
  }
}

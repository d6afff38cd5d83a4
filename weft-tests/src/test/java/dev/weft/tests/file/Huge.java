package dev.weft.tests.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.ParallelFile;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** For one rank with a small heap, which also bounds its direct buffers. */
record Huge(Communicator world) {
  @Scenario
  void overTwoGibibytesInOneAccess() {
    long longs = (1L << 28) + 1001;
    long step = 65_537;
    try (Arena arena = Arena.ofConfined();
        ParallelFile file =
            ParallelFile.open(world, Disk.path("huge"), CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
      MemorySegment memory = arena.allocate(ValueLayout.JAVA_LONG, longs);
      for (long i = longs - 1; i >= 0; i -= step) {
        memory.setAtIndex(ValueLayout.JAVA_LONG, i, i);
      }
      file.writeAtAll(1L << 32, Data.of(memory));
      assertThat(file.size()).isEqualTo((1L << 32) + 8 * longs);

      // One long further on, so that every value must move.
      long read = file.readAt((1L << 32) + 8, Data.of(memory).as(Datatype.LONG));
      assertThat(read).isEqualTo(longs - 1);
      for (long i = longs - 1; i > 0; i -= step) {
        assertThat(memory.getAtIndex(ValueLayout.JAVA_LONG, i - 1)).isEqualTo(i);
      }
    }
  }
}

package dev.weft.tests.networks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;

/** Two ranks move large blocks, wait without spinning, and then deadlock. */
final class Ranks {
  private static final int LONGS = 1 << 17;
  private static final Duration WAIT = Duration.ofSeconds(1);

  private Ranks() {}

  public static void main(String[] arguments) throws InterruptedException {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      int other = 1 - world.rank();
      MemorySegment own =
          Arena.ofAuto().allocate(ValueLayout.JAVA_LONG, LONGS).fill((byte) (world.rank() + 1));
      MemorySegment back = Arena.ofAuto().allocate(ValueLayout.JAVA_LONG, LONGS);
      try (Window window = Window.allocate(world, Datatype.BYTE, own.byteSize());
          Epoch _ = window.lock(other)) {
        window.at(other, 0).put(Data.of(own));
        window.flush(other);
        window.at(other, 0).get(Data.of(back));
      }
      assertThat(back.mismatch(own)).isEqualTo(-1);
      if (world.rank() == 0) {
        Thread.sleep(WAIT);
        world.send(1, other, 0);
      } else {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadCpuTime();
        world.recvInt(other, 0);
        assertThat(Duration.ofNanos(threads.getCurrentThreadCpuTime() - before))
            .isLessThan(WAIT.dividedBy(5));
        System.out.println("slept");
      }
      // Memory that waits to be read keeps a rank polling, which must not pass for running.
      world.send(Data.of(own), other, 1);
    }
  }
}

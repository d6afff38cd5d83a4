package dev.weft.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Op;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Who gets a lock, and when. For four ranks. */
record Locking(Communicator world) {
  /** Rank 2 could share the lock with rank 0 at once, but rank 1 has asked before it. */
  @Scenario
  void locksAreGrantedInTheOrderOfAsking() throws Exception {
    try (Window window = Window.allocate(world, Datatype.INT, 1)) {
      if (world.rank() == 0) {
        try (Epoch _ = window.lockShared(0)) {
          for (int rank = 1; rank < world.size(); rank++) {
            world.send(0, rank, 0);
            world.recvInt(rank, 0);
          }
          assertThat(window.at(0, 0).fetchAndOp(1, Op.SUM)).isZero();
        }
      } else {
        world.recvInt(0, 0);
        assertThat(takeTicket(window)).isEqualTo(world.rank());
      }
    }
  }

  /** Of two threads that ask, one is refused, and so knows that the other's request has left. */
  private int takeTicket(Window window) throws Exception {
    Callable<Integer> ask =
        () -> {
          try (Epoch _ = world.rank() == 2 ? window.lockShared(0) : window.lock(0)) {
            return window.at(0, 0).fetchAndOp(1, Op.SUM);
          } catch (MpiException second) {
            assertThat(second).hasMessageEndingWith("which this rank has locked already");
            world.send(0, 0, 0);
            return 0;
          }
        };
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<Integer> other = thread.submit(ask);
      return ask.call() + other.get();
    }
  }

  /** Writers change two cells in separate steps, and those who lock all never see them differ. */
  @Scenario
  void writersExcludeEachOtherAndReadersOfAll() {
    int rounds = 120;
    long[] cells = new long[2];
    try (Window window = Window.of(world, Data.of(cells))) {
      long[] seen = new long[2];
      for (int round = 0; round < rounds; round++) {
        int target = round % world.size();
        try (Epoch _ = window.lock(target)) {
          window.at(target, 0).get(Data.of(seen));
          window.flush(target);
          Data more = Data.of(new long[] {seen[0] + 1});
          window.at(target, 0).put(more);
          window.flush(target);
          window.at(target, 1).put(more);
        }
        try (Epoch _ = window.lockAll()) {
          window.at((target + world.rank()) % world.size(), 0).get(Data.of(seen));
        }
        assertThat(seen[1]).isEqualTo(seen[0]);
      }
    }
    assertThat(cells).containsOnly(rounds);
  }

  @Scenario
  void closingTheWindowGivesUpItsLocks() {
    int[] cell = new int[1];
    Window window = Window.of(world, Data.of(cell));
    Epoch forgotten = window.lock(0);
    window.at(0, 0).accumulate(Data.of(new int[] {1}), Op.SUM);
    window.close();
    forgotten.close();
    assertThat(cell).containsExactly(world.rank() == 0 ? world.size() : 0);
  }
}

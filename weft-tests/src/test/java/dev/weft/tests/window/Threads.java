package dev.weft.tests.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Op;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** Threads that use a window while another is waiting in it. For four ranks. */
record Threads(Communicator world) {
  private static final String CLOSED = "uses a window that has been closed";

  /** Rank 1 keeps its lock until rank 0's flushes have returned. */
  @Scenario
  void aFlushDoesNotWaitForAnotherThreadsLock() throws Exception {
    try (Window window = Window.allocate(world, Datatype.INT, 1);
        ExecutorService threads = Executors.newCachedThreadPool();
        Epoch _ = window.lock(world.rank())) {
      world.barrier();
      if (world.rank() == 0) {
        CompletionService<Epoch> asker = askInBackground(threads, window, 1);
        window.at(0, 0).put(Data.of(new int[] {7}));
        window.flushLocalAll();
        window.flushAll();
        assertThat(window.segment().get(ValueLayout.JAVA_INT, 0)).isEqualTo(7);
        world.send(0, 1, 0);
        asker.take().get().close();
      } else if (world.rank() == 1) {
        world.recvInt(0, 0);
      }
    }
  }

  /** Rank 0 is granted rank 1's lock after it has begun to close, and rank 2 is next in line. */
  @Scenario
  void closingGivesUpALockThatAThreadIsWaitingFor() throws Exception {
    Window window = Window.allocate(world, Datatype.INT, 1);
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      if (world.rank() == 1) {
        try (Epoch _ = window.lock(1)) {
          world.send(0, 0, 0);
          world.recvInt(0, 0);
        }
        world.send(0, 2, 0);
      } else if (world.rank() == 2) {
        world.recvInt(1, 0);
        window.lock(1).close();
      } else if (world.rank() == 0) {
        world.recvInt(1, 0);
        CompletionService<Epoch> asker = askInBackground(threads, window, 1);
        Future<?> herald =
            threads.submit(
                () -> {
                  repeatUntilClosed(window::sync);
                  world.send(0, 1, 0);
                });
        window.close();
        herald.get();
        assertThatThrownBy(asker.take()::get).hasMessageEndingWith(CLOSED);
      }
    }
    window.close();
  }

  /** The queue is full, so the thread is most likely waiting for room when the window closes. */
  @Scenario
  void closingCompletesEachAccessThatItDoesNotRefuse() throws Exception {
    long[] ones = new long[4096];
    Arrays.fill(ones, 1);
    long[] sums = new long[ones.length];
    AtomicLong accepted = new AtomicLong();
    CountDownLatch busy = new CountDownLatch(200);
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<?> adder;
      try (Window window = Window.of(world, Data.of(sums))) {
        window.fence();
        Runnable add =
            () -> {
              window.at(world.rank() ^ 1, 0).accumulate(Data.of(ones), Op.SUM);
              accepted.incrementAndGet();
              busy.countDown();
            };
        adder = thread.submit(() -> repeatUntilClosed(add));
        busy.await();
      }
      adder.get();
    }
    long[] theirs = new long[1];
    world.sendRecv(
        Data.of(new long[] {accepted.get()}),
        world.rank() ^ 1,
        0,
        Data.of(theirs),
        world.rank() ^ 1,
        0);
    assertThat(sums).containsOnly(theirs[0]);
  }

  /** Of two threads that ask, one is refused, which shows that the other's request has left. */
  private static CompletionService<Epoch> askInBackground(
      ExecutorService threads, Window window, int rank) throws InterruptedException {
    CompletionService<Epoch> askers = new ExecutorCompletionService<>(threads);
    Future<Epoch> _ = askers.submit(() -> window.lock(rank));
    Future<Epoch> _ = askers.submit(() -> window.lock(rank));
    assertThatThrownBy(askers.take()::get).hasMessageEndingWith("has locked already");
    return askers;
  }

  private static void repeatUntilClosed(Runnable call) {
    assertThatThrownBy(
            () -> {
              while (true) {
                call.run();
              }
            })
        .hasMessageEndingWith(CLOSED);
  }
}

package dev.weft.tests.hang;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Programs that wait for long, and whose end cannot be ruled out. */
record Stalling(Communicator world, int rank) {
  @Says(
      ranks = 3,
      value =
          """
      stall: ranks 0,2 have waited for N s
      ranks 0,2 {a} barrier #1 on world, still missing rank 1
      rank 1 {b} sleeping
      They wait for rank 1.
      """)
  void forARankThatSleeps() throws InterruptedException {
    if (rank == 1) {
      Thread.sleep(600_000); // b
    }
    world.barrier(); // a
  }

  @Says(
      """
      stall: rank 1 has waited for N s
      rank 0 {b} reading standard input
      rank 1 {a} bcast #1 with root 0 on world, still missing rank 0
      It waits for rank 0.
      """)
  void forInput() {
    if (rank == 0) {
      IO.readln(); // b
    }
    world.bcast(Data.of(new int[1]), 0); // a
  }

  @Says(
      """
      stall: ranks 0-1 have waited for N s
      rank 0 {a} polling: probe from rank 1, tag 2, on world
      rank 1 {b} polling: receive from rank 0, tag 7, on world
      This may be a deadlock. It is not proven, because rank 0 polls, and may give up.
      Likely cause: rank 0 holds an unreceived message from rank 1 with tag 1 (1 int).
      """)
  void twoPollers() {
    if (rank == 0) {
      Stream.generate(() -> idly(world.tryProbe(1, 2))).forEach(_ -> {}); // a
    }
    world.send(Data.of(new int[1]), 0, 1);
    Request never = world.irecv(Data.of(new int[1]), 0, 7);
    Stream.generate(() -> idly(never.test())).forEach(_ -> {}); // b
  }

  private static Object idly(Object result) {
    LockSupport.parkNanos(1_000_000);
    return result;
  }

  @Says(
      """
      stall: ranks 0-1 have waited for N s
      rank 0 {a} recv from rank 1, tag 0, on world
      rank 1 {a} recv from rank 0, tag 0, on world
      This may be a deadlock. It is not proven, because rank 1 has a thread 'timer' that is sleeping at {b}.
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void besideAThreadThatMightSend() {
    if (rank == 1) {
      Thread.ofPlatform().name("timer").start(this::sleep);
    }
    world.recv(Data.of(new int[1]), 1 - rank, 0); // a
  }

  private void sleep() {
    try {
      Thread.sleep(600_000); // b
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The rank that would coordinate is the one that is stopped. */
  @Says(
      ranks = 3,
      value =
          """
      stall: ranks 1-2 have waited for N s
      rank 0 no answer: stopped, or in a long pause
      ranks 1-2 {a} recv from rank 0, tag 0, on world
      They wait for rank 0.
      """)
  void forAStoppedRank() throws Exception {
    if (rank == 0) {
      new ProcessBuilder("sh", "-c", "kill -STOP $0", "" + ProcessHandle.current().pid())
          .start()
          .waitFor();
    }
    world.recv(Data.of(new int[1]), 0, 0); // a
  }

  @Says(
      """
      stall: rank 0 has waited for N s
      rank 0 {a} await: receive from rank 1, tag 0, on world, with a timeout
      rank 1 {b} sleeping
      It waits for rank 1.
      """)
  void withATimeout() throws InterruptedException {
    if (rank == 1) {
      Thread.sleep(600_000); // b
    }
    world.irecv(Data.of(new int[1]), 1, 0).await(Duration.ofMinutes(10)); // a
  }

  void closeBeforeTheReceive() {
    Data data = Data.of(new byte[1_000_000]);
    if (rank == 1) {
      world.send(data, 0, 4, SendMode.BUFFERED);
    } else {
      IO.readln();
      world.recv(data, 1, 4);
    }
  }

  void slowStepInALoop() {
    for (int step = 0; step < 3; step++) {
      Programs.pause(rank == 0 ? 1600 : 0);
      world.barrier();
    }
  }

  /** The first step is slow, and the second never ends. */
  void aHangWhereAStepWasSlow() {
    for (long millis : new long[] {2500, 600_000}) {
      Programs.pause(rank == 0 ? millis : 0);
      world.barrier();
    }
  }

  /** Each rank listens all its life, beside a loop that works and then one that cannot end. */
  void aHangBesideAListener() {
    CompletableFuture<Status> stop = world.irecv(Data.of(new int[1]), 1 - rank, 99).toFuture();
    while (world.bcast(rank == 0 ? available() : 0, 0) == 0) {
      Programs.pause(20);
    }
    while (!stop.isDone()) {
      idly(world.tryProbe(1 - rank, 5));
    }
  }

  private static int available() {
    try {
      return System.in.available();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Says(
      ranks = 3,
      flags = "--survive",
      value =
          """
          rank 2 was killed by SIGKILL (status 137); the job goes on without it
          weft: stall: ranks 0-1 have waited for N s
          rank 0 {a} shrink on world, waiting for rank 1
          rank 1 {b} recvInt from rank 0, tag 0, on world
          rank 2 dead, or out of reach
          This may be a deadlock. It is not proven, because under --survive a death or a revocation could end these waits.
          Likely cause: rank 1 is still in recvInt at {b}. To release it, call revoke before shrink.
          """)
  void aShrinkWithoutARevoke() throws Exception {
    if (rank == 0) {
      world.shrink(); // a
    } else if (rank == 1) {
      world.recvInt(0, 0); // b
    }
    new ProcessBuilder("sh", "-c", "kill -9 $PPID").start().waitFor();
  }
}

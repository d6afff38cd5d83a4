package dev.weft.tests.hang;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;

/** Programs of the new API that can never go on, where every thread counts. */
record WrongSessions(Communicator world, int rank) {
  @Says(
      ranks = 3,
      value =
          """
      deadlock: rank 2 can never continue
      ranks 0-1 session closed
      rank 2 {a} recv from any rank, tag 0, on world
      Likely cause: ranks 0-1 have closed their sessions, and never sent the message that rank 2 waits for.
      """)
  void wildcardAfterTheOthersHaveLeft() {
    if (rank == 2) {
      world.recv(Data.of(new int[1]), Communicator.ANY_SOURCE, 0); // a
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} close on 'window of world', still missing rank 1
      rank 1 {b} barrier #2 on world, still missing rank 0
      Likely cause: rank 0 has come to a close, which is collective, while rank 1 is in barrier at {b}. If an exception is leaving a try block, this is what keeps it from being seen.
      """)
  void exceptionInsideAWindow() {
    try (Window window = Window.of(world, Data.of(new int[1]))) { // a
      window.fence();
      if (rank == 0) {
        throw new IllegalStateException("unseen");
      }
      world.barrier(); // b
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} recv from rank 1, tag 0, on world, in thread 'worker'
      rank 1 {a} recv from rank 0, tag 0, on world, in thread 'worker'
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void inAThreadBesideIdlePools() throws Exception {
    Executors.newCachedThreadPool().submit(() -> 1).get();
    ForkJoinPool.commonPool().submit(() -> 1).get();
    Thread worker = new Thread(this::receive, "worker");
    worker.start();
    worker.join();
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} recv from rank 1, tag 0, on world, in a virtual thread
      rank 1 {a} recv from rank 0, tag 0, on world, in a virtual thread
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void inAVirtualThreadBesideParkedOnes() throws InterruptedException {
    Semaphore never = new Semaphore(0);
    for (int i = 0; i < 100; i++) {
      Thread.startVirtualThread(never::acquireUninterruptibly);
    }
    Thread.startVirtualThread(this::receive).join();
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} recv from rank 1, tag 0, on world
      rank 1 {a} recv from rank 0, tag 0, on world
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void onceTheLastThreadHasEndedWithoutSending() {
    Thread.startVirtualThread(() -> Programs.pause(1000));
    receive();
  }

  private void receive() {
    world.recv(Data.of(new int[1]), 1 - rank, 0); // a
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} future: receive from rank 1, tag 0, on world
      rank 1 {a} future: receive from rank 0, tag 0, on world
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void futures() {
    world.irecv(Data.of(new int[1]), 1 - rank, 0).toFuture().join(); // a
  }

  @Says(
      ranks = 1,
      value =
          """
      deadlock: rank 0 and rank 0 of job 2 can never continue
      rank 0 {a} recv from rank 0 of job 2, tag 0, on 'spawn of world'
      rank 0 of job 2 {b} recv from rank 0, tag 0, on 'parent'
      Likely cause: each receives before it sends: rank 0 waits for rank 0 of job 2, which waits for rank 0.
      """)
  void parentAndChild() {
    world.spawn(Program.ofMain(Child.class), 0).recv(Data.of(new int[1]), 0, 0); // a
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      try (Session session = Session.open()) {
        session.parent().orElseThrow().recv(Data.of(new int[1]), 0, 0); // b
      }
    }
  }
}

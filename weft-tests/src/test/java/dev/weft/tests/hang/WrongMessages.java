package dev.weft.tests.hang;

import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Request;

/** Programs in the dialect whose point-to-point calls can never end. */
record WrongMessages(Intracomm world, int rank) {
  private static final int LARGE = 131_072;

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} recv from rank 1, tag 0, on world
      rank 1 {a} recv from rank 0, tag 0, on world
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void bothReceiveFirst() {
    world.recv(new int[1], 1, MPI.INT, 1 - rank, 0); // a
    world.send(new int[1], 1, MPI.INT, 1 - rank, 0);
  }

  @Says(
      ranks = 4,
      value =
          """
      deadlock: ranks 0-3 can never continue
      ranks 0-3 {a} send to the next rank, tag 5, on world (131,072 doubles)
      Likely cause: ranks 0-3 each send before they receive, and there is no buffer for 131,072 doubles, so the send waits for its receive. Start the receive first, or use a non-blocking send.
      """)
  void ringOfLargeSends() {
    world.send(new double[LARGE], LARGE, MPI.DOUBLE, (rank + 1) % 4, 5); // a
    world.recv(new double[LARGE], LARGE, MPI.DOUBLE, (rank + 3) % 4, 5);
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} sSend to rank 1, tag 0, on world (1 int)
      rank 1 {a} sSend to rank 0, tag 0, on world (1 int)
      Likely cause: ranks 0-1 each send before they receive, and a synchronous send waits for its receive. Start the receive first, or use a non-blocking send.
      """)
  void bothSendSynchronously() {
    world.sSend(new int[1], 1, MPI.INT, 1 - rank, 0); // a
    world.recv(new int[1], 1, MPI.INT, 1 - rank, 0);
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} send to rank 1, tag 0, on world (131,072 ints)
      rank 1 {b} barrier #1 on world, still missing rank 0
      Likely cause: rank 0 sends to rank 1, which is in barrier at {b}, and there is no buffer for 131,072 ints, so the send waits for its receive. Start the receive first, or use a non-blocking send.
      """)
  void receiveAfterTheBarrier() {
    if (rank == 0) {
      world.send(new int[LARGE], LARGE, MPI.INT, 1, 0); // a
    }
    world.barrier(); // b
    if (rank == 1) {
      world.recv(new int[LARGE], LARGE, MPI.INT, 0, 0);
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} send to rank 1, tag 1, on world (131,072 ints)
      rank 1 {b} recv from rank 0, tag 2, on world
      Likely cause: rank 1 holds an unreceived message from rank 0 with tag 1 (131,072 ints). Its send cannot finish until it is received.
      """)
  void receivesInAnotherOrder() {
    for (int tag = 1; tag <= 2; tag++) {
      if (rank == 0) {
        world.send(new int[LARGE], LARGE, MPI.INT, 1, tag); // a
      } else {
        world.recv(new int[LARGE], LARGE, MPI.INT, 0, 3 - tag); // b
      }
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {b} Finalize, still missing rank 1
      rank 1 {a} recv from rank 0, tag 8, on world
      Likely cause: rank 1 holds an unreceived message from rank 0 with tag 7 (256 doubles).
      """)
  void wrongTag() {
    if (rank == 0) {
      world.send(new double[1], 1, MPI.DOUBLE, 1, 99);
      world.send(new double[256], 256, MPI.DOUBLE, 1, 7);
    } else {
      world.recv(new double[256], 256, MPI.DOUBLE, 0, 8); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {b} Finalize, still missing rank 1
      rank 1 {a} recv from rank 0, tag 3, on world
      Likely cause: rank 1 holds an unreceived message from rank 0 with tag 3 (1 int), but on 'halo\\u000a\\u001b[2J', which is another communicator.
      """)
  void wrongCommunicator() {
    Intracomm halo = world.dup();
    halo.setName("halo\n\033[2J");
    if (rank == 0) {
      halo.send(new int[1], 1, MPI.INT, 1, 3);
    } else {
      world.recv(new int[1], 1, MPI.INT, 0, 3); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      ranks = 3,
      value =
          """
      deadlock: ranks 0-2 can never continue
      rank 0 {a} recv from rank 2, tag 0, on world
      rank 1 {b} recv from rank 0, tag 1, on world
      rank 2 {c} recv from rank 1, tag 1, on world
      Likely cause: rank 0 holds an unreceived message from rank 1 with tag 0 (1 int), but waits for rank 2.
      """)
  void wrongSource() {
    if (rank == 0) {
      world.recv(new int[1], 1, MPI.INT, 2, 0); // a
    } else if (rank == 1) {
      world.send(new int[1], 1, MPI.INT, 0, 0);
      world.recv(new int[1], 1, MPI.INT, 0, 1); // b
    } else {
      world.recv(new int[1], 1, MPI.INT, 1, 1); // c
    }
  }

  @Says(
      ranks = 3,
      value =
          """
      deadlock: ranks 0-2 can never continue
      rank 0 {a} recv from rank 2, tag 9, on world
      rank 1 {b} recv from rank 0, tag 4, on world
      rank 2 {c} recv from rank 1, tag 6, on world
      Likely cause: rank 2 holds an unreceived message from rank 0 with tag 4 (2 longs), which may have been meant for rank 1.
      """)
  void wrongDestination() {
    if (rank == 0) {
      world.send(new long[2], 2, MPI.LONG, 2, 4);
      world.recv(new int[1], 1, MPI.INT, 2, 9); // a
    } else if (rank == 1) {
      world.recv(new long[2], 2, MPI.LONG, 0, 4); // b
    } else {
      world.recv(new int[1], 1, MPI.INT, 1, 6); // c
    }
  }

  @Says(
      ranks = 3,
      value =
          """
      deadlock: ranks 0-2 can never continue
      rank 0 {a} recv from any rank, any tag, on world
      ranks 1-2 {b} Finalize, still missing rank 0
      Likely cause: ranks 1-2 are already in Finalize, and never sent the message that rank 0 waits for.
      """)
  void oneWildcardTooMany() {
    if (rank == 0) {
      for (int i = 0; i < 3; i++) {
        world.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG); // a
      }
    } else {
      world.send(new int[1], 1, MPI.INT, 0, rank);
    }
    MPI.Finalize(); // b
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} send to rank 1, tag 0, on world (131,072 ints)
      rank 1 {b} Finalize, still missing rank 0
      Likely cause: rank 1 is already in Finalize, and never received the message of rank 0.
      """)
  void missingReceive() {
    if (rank == 0) {
      world.send(new int[LARGE], LARGE, MPI.INT, 1, 0); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} probe from rank 1, tag 2, on world
      rank 1 {b} mProbe from any rank, tag 5, on world
      Likely cause: rank 0 holds an unreceived message from rank 1 with tag 1 (0 ints).
      """)
  void probesForAnotherTag() {
    if (rank == 0) {
      world.probe(1, 2); // a
    } else {
      world.send(new int[0], 0, MPI.INT, 0, 1);
      new Message().mProbe(MPI.ANY_SOURCE, 5, world); // b
    }
  }

  @Says(
      ranks = 1,
      value =
          """
      deadlock: rank 0 can never continue
      rank 0 {a} recv from rank 0, tag 0, on self
      Likely cause: rank 0 waits for a message that only it could send.
      """)
  void receivesFromItself() {
    MPI.COMM_SELF.recv(new int[1], 1, MPI.INT, 0, 0); // a
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} sendRecv: receive from rank 1, tag 0, on world
      rank 1 {a} sendRecv: receive from rank 0, tag 1, on world
      Likely cause: rank 0 holds an unreceived message from rank 1 with tag 1 (1 int).
      """)
  void sendRecvWithItsOwnTag() {
    int[] in = new int[1];
    world.sendRecv(new int[1], 1, MPI.INT, 1 - rank, rank, in, 1, MPI.INT, 1 - rank, rank); // a
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} waitFor: receive from rank 1, tag 0, on world
      rank 1 {b} Finalize, still missing rank 0
      Likely cause: rank 1 is already in Finalize, and never sent the message that rank 0 waits for.
      """)
  void persistentSendNeverStarted() {
    if (rank == 0) {
      world.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, 1, 0).waitFor(); // a
    } else {
      world.sendInit(MPI.newIntBuffer(1), 1, MPI.INT, 0, 0).waitFor();
    }
    MPI.Finalize(); // b
  }

  @Says(
      ranks = 3,
      value =
          """
      deadlock: ranks 0-2 can never continue
      rank 0 {a} waitAny: receive from rank 1, tag 0, on world; or receive from rank 2, tag 0, on world
      ranks 1-2 {b} recv from rank 0, tag 1, on world
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void waitAnyForRanksThatAllWait() {
    if (rank == 0) {
      Request.waitAny(new Request[] {expect(1), expect(2)}); // a
    } else {
      world.recv(new int[1], 1, MPI.INT, 0, 1); // b
    }
  }

  @Says(
      ranks = 3,
      value =
          """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} waitAll: receive from rank 2, tag 0, on world; receive from rank 1, tag 0, on world
      rank 1 {b} recv from rank 0, tag 1, on world
      rank 2 {c} sleeping
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void waitAllBesideARankThatComputes() throws InterruptedException {
    world.barrier();
    if (rank == 0) {
      Request.waitAll(new Request[] {expect(2), expect(1)}); // a
    } else if (rank == 1) {
      world.recv(new int[1], 1, MPI.INT, 0, 1); // b
    } else {
      Thread.sleep(600_000); // c
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} recv from rank 1 (0 there), tag 0, on 'split 0 of world'
      rank 1 {b} Finalize, still missing rank 0
      Likely cause: rank 1 is already in Finalize, and never sent the message that rank 0 waits for.
      Rank 0 has other threads. They do not count, since the program asked for less than THREAD_SERIALIZED.
      """)
  void missingSendBesideAHeartbeat() {
    Intracomm reversed = world.split(0, -rank);
    if (rank == 0) {
      Thread.ofPlatform().daemon().start(Programs::computeForEver);
      reversed.recv(new int[1], 1, MPI.INT, 0, 0); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {b} Finalize, still missing rank 1
      rank 1 {a} recv from rank 0, tag 0, on world
      Likely cause: rank 0 is already in Finalize, and never sent the message that rank 1 waits for.
      An earlier error at rank 0: send at {c} was given destination 2, but world has ranks 0 to 1
      """)
  void swallowedError() {
    world.setErrhandler(MPI.ERRORS_RETURN);
    if (rank == 0) {
      try {
        world.send(new int[1], 1, MPI.INT, 2, 0); // c
      } catch (MPIException swallowed) {
        // The mistake.
      }
    } else {
      world.recv(new int[1], 1, MPI.INT, 0, 0); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      flags = "--unexpected-budget 64K",
      value =
          """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} send to rank 1, tag 0, on world (256 ints)
      rank 1 {a} send to rank 0, tag 0, on world (256 ints)
      Likely cause: ranks 0-1 each send before they receive, and there is no buffer for 256 ints, so the send waits for its receive. Start the receive first, or use a non-blocking send.
      """)
  void moreSmallSendsThanTheBudgetHolds() {
    for (int i = 0; i < 1000; i++) {
      world.send(new int[256], 256, MPI.INT, 1 - rank, 0); // a
    }
  }

  private Request expect(int source) {
    return world.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, source, 0);
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} recv from rank 0, tag 0, on world
      rank 1 {b} Finalize, still missing rank 0
      Likely cause: rank 0 waits for a message that only it could send.
      """)
  void aLoopOverTheWorkersThatStartsAtZero() {
    if (rank == 0) {
      world.recv(new int[1], 1, MPI.INT, 0, 0); // a
    }
    world.send(new int[1], 1, MPI.INT, 0, 0);
    MPI.Finalize(); // b
  }
}

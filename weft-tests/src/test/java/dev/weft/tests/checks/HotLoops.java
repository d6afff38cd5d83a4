package dev.weft.tests.checks;

import static dev.weft.tests.checks.Wrong.Way.DOUBT;
import static dev.weft.tests.checks.Wrong.Way.ERROR;
import static dev.weft.tests.checks.Wrong.Way.LEFTOVER;

import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Mistakes after so many calls that stacks are no longer taken. For two ranks. */
record HotLoops(Intracomm comm, int rank) {
  private static final int ROUNDS = 5_000;

  /** Only rank 0 can see it, and rank 1 may have left the call by then. */
  @Wrong(
      way = ERROR,
      error = "TRUNCATE",
      says =
          "allToAllv at {a} got 2 ints from rank 1 of 'own', but has room for 1 int; rank 1 called allToAllv at {a}")
  void aCountThatIsNew() {
    for (int i = 0; i <= ROUNDS; i++) {
      int[] ones = {1, 1};
      int[] sent = {i == ROUNDS ? 1 + rank : 1, 1};
      int[] at = {0, 2};
      comm.allToAllv(new int[4], sent, at, MPI.INT, new int[4], ones, at, MPI.INT); // a
    }
  }

  /**
   * No call is new. Rank 1 is asked while it is in its call, and rank 0 when it has left its own.
   */
  @Wrong(
      way = ERROR,
      error = "NOT_SAME",
      says = {
        "bcast at {a} is bcast with root 1 here, but barrier at rank 1 of 'own'; rank 1 called barrier at {b}",
        "barrier at {b} is barrier here, but rank 0 of 'own' sent nothing for it and has gone on to bcast with root 0; rank 0 called bcast at {a} with root 1"
      })
  void callsThatAreNotNew() {
    int[] value = new int[1];
    for (int i = 0; i < ROUNDS; i++) {
      comm.barrier();
      comm.bcast(value, 1, MPI.INT, i % 2);
    }
    if (rank == 0) {
      try {
        comm.bcast(value, 1, MPI.INT, 1); // a
      } finally {
        comm.bcast(value, 1, MPI.INT, 0);
      }
    } else {
      comm.barrier(); // b
    }
  }

  @Wrong(
      way = DOUBT,
      says = {"", "recv at {a} expects floats, but got 1 int from rank 0 of 'own' with tag 0"})
  void aDoubtInEachRound() {
    for (int i = 0; i < ROUNDS; i++) {
      if (rank == 0) {
        comm.send(new int[1], 1, MPI.INT, 1, 0);
      } else {
        comm.recv(new float[1], 1, MPI.FLOAT, 0, 0); // a
      }
    }
  }

  @Wrong(
      way = LEFTOVER,
      says = "finds that iRecv at {a} started a request that no wait or test completed")
  void aRequestThatIsNew() {
    for (int i = 0; i < ROUNDS; i++) {
      Request receive = comm.iRecv(new int[1], 1, MPI.INT, 1 - rank, 0);
      comm.send(new int[1], 1, MPI.INT, 1 - rank, 0);
      receive.waitFor();
    }
    if (rank == 0) {
      comm.iRecv(new int[1], 1, MPI.INT, 1, 9); // a
    }
  }
}

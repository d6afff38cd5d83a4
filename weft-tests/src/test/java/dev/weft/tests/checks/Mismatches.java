package dev.weft.tests.checks;

import static dev.weft.tests.checks.Wrong.Way.DOUBT;
import static dev.weft.tests.checks.Wrong.Way.ERROR;
import static dev.weft.tests.checks.Wrong.Way.UNHEARD;

import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Programs of the dialect whose ranks disagree. For two ranks. */
record Mismatches(Intracomm comm, int rank) {
  /** Enough ints for another algorithm. */
  private static final int MANY = 10_000;

  @Wrong(
      way = ERROR,
      error = "NOT_SAME",
      says = {
        "barrier at {a} is barrier here, but allReduce with SUM at rank 1 of 'own'; rank 1 called allReduce at {b}",
        "allReduce at {b} is allReduce with SUM here, but barrier at rank 0 of 'own'; rank 0 called barrier at {a}"
      })
  void kinds() {
    if (rank == 0) {
      comm.barrier(); // a
    } else {
      comm.allReduce(new int[1], 1, MPI.INT, MPI.SUM); // b
    }
  }

  @Wrong(
      way = ERROR,
      error = "NOT_SAME",
      says =
          "reduce at {a} is reduce with SUM and root 0 here, but reduce with MAX and root 0 at rank 1 of 'own'; rank 1 called reduce at {b}")
  void operators() {
    if (rank == 0) {
      comm.reduce(new int[1], 1, MPI.INT, MPI.SUM, 0); // a
    } else {
      comm.reduce(new int[1], 1, MPI.INT, MPI.MAX, 0); // b
    }
  }

  @Wrong(
      way = ERROR,
      error = "NOT_SAME",
      says = {
        "",
        "bcast at {b} is bcast with root 0 here, but gather with root 1 at rank 0 of 'own'; rank 0 called gather at {a}"
      })
  void order() {
    if (rank == 0) {
      comm.gather(new int[1], 1, MPI.INT, null, 1, MPI.INT, 1); // a
      comm.bcast(new int[1], 1, MPI.INT, 0);
    } else {
      comm.bcast(new int[1], 1, MPI.INT, 0); // b
      comm.gather(new int[1], 1, MPI.INT, new int[2], 1, MPI.INT, 1);
    }
  }

  @Wrong(
      way = ERROR,
      error = "NOT_SAME",
      says = {
        "",
        "bcast at {b} finds that the ranks disagreed about an earlier collective, which was bcast with root 0 at rank 0 of 'own'; this rank called bcast at {a} with root 1; rank 0 called bcast at {a}"
      })
  void rootsOfAnEarlierCall() {
    comm.bcast(new int[1], 1, MPI.INT, rank); // a
    comm.bcast(new int[1], 1, MPI.INT, 0); // b
  }

  @Wrong(
      way = ERROR,
      error = "TRUNCATE",
      says = {
        "",
        "bcast at {b} got 4 ints from rank 0 of 'own', but has room for 2 ints; rank 0 called bcast at {a}"
      })
  void truncatedBcast() {
    if (rank == 0) {
      comm.bcast(new int[4], 4, MPI.INT, 0); // a
    } else {
      comm.bcast(new int[4], 2, MPI.INT, 0); // b
    }
  }

  @Wrong(
      way = ERROR,
      error = "NOT_SAME",
      says =
          "reduce at {a} expects 2 ints from rank 1 of 'own', but got 1 int; rank 1 called reduce at {a} with 1 int")
  void shortReduce() {
    comm.reduce(new int[2], 2 - rank, MPI.INT, MPI.SUM, 0); // a
  }

  @Wrong(
      way = ERROR,
      error = "NOT_SAME",
      says = {
        "allReduce at {a} is allReduce with SUM here, but a large allReduce with SUM at rank 1 of 'own'; rank 1 called allReduce at {a} with 10,000 ints",
        "allReduce at {a} is a large allReduce with SUM here, but allReduce with SUM at rank 0 of 'own'; rank 0 called allReduce at {a} with 5,000 ints"
      })
  void countsAcrossAThreshold() {
    comm.allReduce(new int[MANY], MANY / (2 - rank), MPI.INT, MPI.SUM); // a
  }

  @Wrong(
      way = ERROR,
      error = "NOT_SAME",
      says = {
        "",
        "waitFor at {c} finds that its collective is bcast with root 0 here, but reduce with SUM and root 1 at rank 0 of 'own'; this rank called iBcast at {b}; rank 0 called iReduce at {a}"
      })
  void kindsOfRequests() {
    Request request;
    if (rank == 0) {
      request = comm.iReduce(new int[1], 1, MPI.INT, MPI.SUM, 1); // a
    } else {
      request = comm.iBcast(new int[1], 1, MPI.INT, 0); // b
    }
    request.waitFor(); // c
  }

  @Wrong(
      way = ERROR,
      error = "TRUNCATE",
      says = {
        "",
        "recv at {a} got 3 ints from rank 0 of 'own' with tag 4, but has room for 2 ints"
      })
  void truncatedMessage() {
    if (rank == 0) {
      comm.send(new int[3], 3, MPI.INT, 1, 4);
    } else {
      comm.recv(new int[3], 2, MPI.INT, 0, 4); // a
    }
  }

  @Wrong(
      way = DOUBT,
      error = "TYPE",
      says = {"", "recv at {a} expects floats, but got 2 ints from rank 0 of 'own' with tag 4"})
  void typesOfAMessage() {
    if (rank == 0) {
      comm.send(new int[2], 2, MPI.INT, 1, 4);
    } else {
      comm.recv(new float[2], 2, MPI.FLOAT, 0, 4); // a
    }
  }

  @Wrong(
      way = DOUBT,
      error = "TYPE",
      says = {
        "",
        "bcast at {b} expects longs, but got 1 double from rank 0 of 'own'; rank 0 called bcast at {a}"
      })
  void typesOfABcast() {
    if (rank == 0) {
      comm.bcast(new double[1], 1, MPI.DOUBLE, 0); // a
    } else {
      comm.bcast(new long[1], 1, MPI.LONG, 0); // b
    }
  }

  @Wrong(
      way = DOUBT,
      error = "NOT_SAME",
      says = {
        "",
        "bcast at {a} expects 2 ints from rank 0 of 'own', but got 1 int; rank 0 called bcast at {a}"
      })
  void shortBcast() {
    comm.bcast(new int[2], 1 + rank, MPI.INT, 0); // a
  }

  @Wrong(
      way = DOUBT,
      error = "NOT_SAME",
      says =
          "waitFor at {b} finds that its collective expects 2 ints from rank 1 of 'own', but got 1 int; this rank called iGather at {a}; rank 1 called iGather at {a}")
  void shortGatherRequest() {
    Request request = comm.iGather(new int[2], 2 - rank, MPI.INT, new int[4], 2, MPI.INT, 0); // a
    request.waitFor(); // b
  }

  @Wrong(
      way = UNHEARD,
      says = {
        "finds that the ranks disagreed about an earlier collective, which was bcast with root 1 at rank 1 of 'own'; this rank called bcast at {a} with root 0; rank 1 called bcast at {a}",
        "finds that the ranks disagreed about an earlier collective, which was bcast with root 0 at rank 0 of 'own'; this rank called bcast at {a} with root 1; rank 0 called bcast at {a}"
      })
  void twoRootsOnACommunicatorThatIsDropped() {
    comm.bcast(new int[1], 1, MPI.INT, rank); // a
    comm.free();
  }

  @Wrong(
      way = UNHEARD,
      says = {
        "finds that the ranks disagreed about an earlier collective, which was reduce with SUM and root 0 at rank 1 of 'own'; this rank called bcast at {a} with root 0; rank 1 called reduce at {b}",
        "finds that the ranks disagreed about an earlier collective, which was bcast with root 0 at rank 0 of 'own'; this rank called reduce at {b} with SUM and root 0; rank 0 called bcast at {a}"
      })
  void bothOnlySend() {
    if (rank == 0) {
      comm.bcast(new int[1], 1, MPI.INT, 0); // a
    } else {
      comm.reduce(new int[1], 1, MPI.INT, MPI.SUM, 0); // b
    }
  }

  @Wrong(
      way = UNHEARD,
      says = {
        "finds that the ranks disagreed about an earlier collective, which was bcast with root 1 at rank 1 of 'own'; this rank called iBcast at {a} with root 0; rank 1 called iBcast at {a}",
        "finds that the ranks disagreed about an earlier collective, which was bcast with root 0 at rank 0 of 'own'; this rank called iBcast at {a} with root 1; rank 0 called iBcast at {a}"
      })
  void twoRootsOfRequests() {
    comm.iBcast(new int[1], 1, MPI.INT, rank).waitFor(); // a
  }
}

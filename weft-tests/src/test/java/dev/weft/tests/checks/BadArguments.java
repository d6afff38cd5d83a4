package dev.weft.tests.checks;

import static dev.weft.tests.checks.Wrong.Way.DOUBT;
import static dev.weft.tests.checks.Wrong.Way.ERROR;

import mpi.Intracomm;
import mpi.MPI;

/** Programs of the dialect whose arguments are wrong by themselves. For two ranks. */
record BadArguments(Intracomm comm, int rank) {
  @Wrong(way = ERROR, error = "BUFFER", says = "send at {a} needs 5 ints, but the array holds 4")
  void countBeyondTheBuffer() {
    if (rank == 0) {
      comm.send(new int[4], 5, MPI.INT, 1, 0); // a
    }
  }

  @Wrong(
      way = ERROR,
      error = "COUNT",
      says = "recv at {a} needs a count of at least 0, but was given -1")
  void negativeCount() {
    if (rank == 0) {
      comm.recv(new int[4], -1, MPI.INT, 1, 0); // a
    }
  }

  @Wrong(
      way = ERROR,
      error = "RANK",
      says = "iSend at {a} was given destination 2, but own has ranks 0 to 1")
  void rankBeyondTheCommunicator() {
    if (rank == 0) {
      comm.iSend(new int[1], 1, MPI.INT, comm.getSize(), 0); // a
    }
  }

  @Wrong(
      way = ERROR,
      error = "TAG",
      says = "send at {a} was given tag -1, but a tag is from 0 to 2147483647")
  void wildcardInASend() {
    if (rank == 0) {
      comm.send(new int[1], 1, MPI.INT, 1, MPI.ANY_TAG); // a
    }
  }

  @Wrong(
      way = ERROR,
      error = "ROOT",
      says = {
        "bcast at {a} was given root 2, but own has ranks 0 to 1",
        "bcast at {a} was given root 2, but own has ranks 0 to 1"
      })
  void rootBeyondTheCommunicator() {
    comm.bcast(new int[1], 1, MPI.INT, 2); // a
  }

  @Wrong(
      way = ERROR,
      error = "OP",
      says = {
        "allReduce at {a} cannot apply REPLACE, which is for windows only",
        "allReduce at {a} cannot apply REPLACE, which is for windows only"
      })
  void operatorOfWindows() {
    comm.allReduce(new int[1], 1, MPI.INT, MPI.REPLACE); // a
  }

  @Wrong(
      way = DOUBT,
      error = "NOT_SAME",
      says = {
        "allGather at {a} expects 2 ints from this rank itself, but got 1 int",
        "allGather at {a} expects 2 ints from this rank itself, but got 1 int"
      })
  void totalInPlaceOfTheCountOfABlock() {
    comm.allGather(new int[1], 1, MPI.INT, new int[4], 2, MPI.INT); // a
  }

  @Wrong(
      way = DOUBT,
      error = "TYPE",
      says = {
        "allGather at {a} expects floats, but got 1 int from this rank itself",
        "allGather at {a} expects floats, but got 1 int from this rank itself"
      })
  void twoTypesInOneCall() {
    comm.allGather(new int[1], 1, MPI.INT, new float[2], 1, MPI.FLOAT); // a
  }
}

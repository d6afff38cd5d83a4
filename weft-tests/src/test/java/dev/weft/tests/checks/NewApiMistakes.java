package dev.weft.tests.checks;

import static dev.weft.tests.checks.Wrong.Way.COSTLY;
import static dev.weft.tests.checks.Wrong.Way.ERROR;
import static dev.weft.tests.checks.Wrong.Way.LEFTOVER;
import static dev.weft.tests.checks.Wrong.Way.UNHEARD;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.ParallelFile;
import dev.weft.mpi.PersistentRequest;
import dev.weft.mpi.Request;
import dev.weft.mpi.Window;
import java.nio.file.Path;

/** Wrong programs of the new API. For two ranks. */
record NewApiMistakes(Communicator comm, int rank) {
  @Wrong(
      way = ERROR,
      error = "MISMATCH",
      says = {
        "allReduce at {a} is allReduce with SUM here, but allReduce with MAX at rank 1 of 'own'; rank 1 called allReduce at {b}",
        "allReduce at {b} is allReduce with MAX here, but allReduce with SUM at rank 0 of 'own'; rank 0 called allReduce at {a}"
      })
  void operators() {
    if (rank == 0) {
      comm.allReduce(1, Op.SUM); // a
    } else {
      comm.allReduce(1, Op.MAX); // b
    }
  }

  @Wrong(
      way = ERROR,
      error = "TYPE",
      says = {
        "",
        "bcast at {b} expects longs, but got 1 double from rank 0 of 'own'; rank 0 called bcast at {a}"
      })
  void types() {
    if (rank == 0) {
      comm.bcast(1.0, 0); // a
    } else {
      comm.bcast(0L, 0); // b
    }
  }

  @Wrong(
      way = ERROR,
      error = "TRUNCATED",
      says =
          "await at {b} finds that its collective got 2 ints from rank 1 of 'own', but has room for 1 int; this rank called reduce at {a}; rank 1 called reduce at {a} with 2 ints")
  void countsOfARequestWithAFunction() {
    Op sum = Op.ofInts(Integer::sum);
    Request request = comm.async().reduce(Data.of(new int[1 + rank]), sum, 0); // a
    request.await(); // b
  }

  @Wrong(
      way = UNHEARD,
      says = {
        "finds that the ranks disagreed about an earlier collective, which was bcast with root 1 at rank 1 of 'own'; this rank called bcast at {a} with root 0; rank 1 called bcast at {a}",
        "finds that the ranks disagreed about an earlier collective, which was bcast with root 0 at rank 0 of 'own'; this rank called bcast at {a} with root 1; rank 0 called bcast at {a}"
      })
  void twoRoots() {
    comm.bcast(1, rank); // a
  }

  @Wrong(
      way = LEFTOVER,
      says = "finds that start at {a} started a request that no wait or test completed")
  void noWaitForAStart() {
    if (rank == 0) {
      PersistentRequest receive = comm.recvInit(Data.of(new int[1]), 1, 0);
      receive.start(); // a
    }
  }

  @Wrong(
      way = LEFTOVER,
      says =
          "finds a message of 1 long from rank 1 of 'own' with tag 2 that was never received[; its sender last used that tag in send at {a}]")
  void noReceive() {
    comm.barrier();
    if (rank == 1) {
      comm.send(1L, 0, 2); // a
    }
  }

  @Wrong(way = LEFTOVER, says = "finds that claim at {a} claimed a message that was never received")
  void noReceiveOfAClaim() {
    if (rank == 0) {
      comm.claim(1, 0); // a
    } else {
      comm.send(1, 0, 0);
    }
  }

  @Wrong(
      way = LEFTOVER,
      says = {
        "finds that dynamic at {a} made a window that was never closed, in which this rank still holds the lock of rank 0 and 1 more",
        "finds that dynamic at {a} made a window that was never closed, in which this rank still holds the lock of rank 0 and 1 more"
      })
  void noCloseOfAnEpoch() {
    Window.dynamic(comm).lockAll(); // a
  }

  @Wrong(
      way = LEFTOVER,
      says = {
        "finds that open at {a} opened a file that was never closed",
        "finds that open at {a} opened a file that was never closed"
      })
  void noCloseOfAFile() {
    ParallelFile.open(comm, Path.of("pom.xml")); // a
  }

  @Wrong(
      way = COSTLY,
      error = "BUFFER",
      says =
          "await at {b} finds that the buffer of isend at {a} was changed while it was being sent")
  void changeBeforeTheWait() {
    if (rank == 0) {
      boolean[] flags = new boolean[1];
      Request request = comm.isend(Data.of(flags), 1, 0); // a
      flags[0] = true;
      request.await(); // b
    } else {
      comm.recv(Data.of(new boolean[1]), 0, 0);
    }
  }
}

package dev.weft.tests.checks;

import static dev.weft.tests.checks.Wrong.Way.COSTLY;
import static dev.weft.tests.checks.Wrong.Way.DOUBT;
import static dev.weft.tests.checks.Wrong.Way.ERROR;
import static dev.weft.tests.checks.Wrong.Way.LEFTOVER;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import mpi.Datatype;
import mpi.File;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Request;
import mpi.Win;

/** Programs of the dialect with a call that is missing or comes too soon. For two ranks. */
record Omissions(Intracomm comm, int rank) {
  @Wrong(
      way = LEFTOVER,
      says = "finds that iSend at {a} started a request that no wait or test completed (3 times)")
  void noWaitForSends() {
    for (int i = 0; i < 3; i++) {
      if (rank == 0) {
        comm.iSend(new int[1], 1, MPI.INT, 1, 0); // a
      } else {
        comm.recv(new int[1], 1, MPI.INT, 0, 0);
      }
    }
  }

  @Wrong(
      way = LEFTOVER,
      says = {"", "finds that iRecv at {a} started a request that no wait or test completed"})
  void noSend() {
    if (rank == 1) {
      comm.iRecv(new int[1], 1, MPI.INT, 0, 0); // a
    }
  }

  @Wrong(
      way = LEFTOVER,
      says = "finds that iBarrier at {a} started a request that no wait or test completed")
  void noWaitForACollective() {
    Request request = comm.iBarrier(); // a
    if (rank == 1) {
      request.waitFor();
    }
  }

  @Wrong(
      way = LEFTOVER,
      says = {
        "",
        "finds a message of 3 doubles from rank 0 of 'own' with tag 7 that was never received, and 1 more[; its sender last used that tag in send at {a}]"
      })
  void noReceive() {
    comm.barrier();
    if (rank == 0) {
      comm.send(new double[3], 3, MPI.DOUBLE, 1, 7); // a
      comm.send(new double[3], 3, MPI.DOUBLE, 1, 8);
    }
  }

  @Wrong(
      way = LEFTOVER,
      says = {"", "finds that mProbe at {a} claimed a message that was never received"})
  void noReceiveOfAClaim() {
    if (rank == 0) {
      comm.send(new int[1], 1, MPI.INT, 1, 0);
    } else {
      new Message().mProbe(0, 0, comm); // a
    }
  }

  @Wrong(
      way = LEFTOVER,
      says =
          "finds a message of reduce with SUM and root 0 from rank 1 of 'own', which this rank never called; rank 1 called reduce at {a}")
  void noReduceAtTheRoot() {
    comm.barrier();
    if (rank == 1) {
      comm.reduce(new int[1], 1, MPI.INT, MPI.SUM, 0); // a
    }
  }

  @Wrong(
      way = LEFTOVER,
      says = {
        "finds that new Win at {a} made a window that was never closed",
        "finds that new Win at {a} made a window that was never closed"
      })
  void noFreeOfAWindow() {
    Win window = new Win(new int[1], 1, 1, MPI.INFO_NULL, comm); // a
    window.lock(MPI.LOCK_SHARED, 0, 0);
    window.unlock(0);
  }

  @Wrong(
      way = LEFTOVER,
      says =
          "finds that new Win at {a} made a window that was never closed, in which this rank still holds the lock of rank 0")
  void noUnlock() {
    if (rank == 0) {
      Win window = new Win(new int[1], 1, 1, MPI.INFO_NULL, MPI.COMM_SELF); // a
      window.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
    }
  }

  @Wrong(
      way = LEFTOVER,
      says = {
        "finds that new File at {a} opened a file that was never closed",
        "finds that new File at {a} opened a file that was never closed"
      })
  void noCloseOfAFile() {
    File file = new File(comm, "pom.xml", MPI.MODE_RDONLY); // a
    file.read(new byte[1], 1, MPI.BYTE);
  }

  @Wrong(
      way = ERROR,
      error = "RMA_SYNC",
      says = "put at {a} comes outside an epoch: call fence, lock, lockAll or start first")
  void noFence() {
    Win window = new Win(new int[1], 1, 1, MPI.INFO_NULL, comm);
    window.setErrhandler(MPI.ERRORS_RETURN);
    try {
      if (rank == 0) {
        window.put(new int[1], 1, MPI.INT, 1, 0, 1, MPI.INT); // a
      }
    } finally {
      window.free();
    }
  }

  @Wrong(
      way = DOUBT,
      error = "BUFFER",
      says =
          "waitFor at {b} finds that the buffer of iSend at {a} was changed while it was being sent")
  void changeBeforeTheWait() {
    int[] values = new int[3000];
    if (rank == 0) {
      Request request = comm.iSend(values, values.length, MPI.INT, 1, 0); // a
      values[values.length - 1] = 1;
      request.waitFor(); // b
    } else {
      comm.recv(values, values.length, MPI.INT, 0, 0);
    }
  }

  @Wrong(
      way = COSTLY,
      error = "BUFFER",
      says =
          "waitFor at {b} finds that the buffer of iBcast at {a} was changed while it was being sent")
  void changeOfALargeBcast() {
    DoubleBuffer values = MPI.newDoubleBuffer(100_000);
    Request request = comm.iBcast(values, values.capacity(), MPI.DOUBLE, 0); // a
    values.put(50_000, 1);
    request.waitFor(); // b
  }

  @Wrong(
      way = DOUBT,
      error = "BUFFER",
      says =
          "iRecv at {b} writes to memory that is still being written by iRecv at {a}, whose request no wait or test has completed")
  void twoReceivesThatOverlap() {
    if (rank == 0) {
      IntBuffer values = MPI.newIntBuffer(4);
      Request first = comm.iRecv(values, 3, MPI.INT, 1, 0); // a
      try {
        comm.iRecv(MPI.slice(values, 2), 2, MPI.INT, 1, 1).cancel(); // b
      } finally {
        first.cancel();
      }
    }
  }

  @Wrong(
      way = COSTLY,
      error = "BUFFER",
      says =
          "send at {b} sends memory that is still being written by iRecv at {a}, whose request no wait or test has completed")
  void forwardBeforeTheWait() {
    int[] value = new int[1];
    if (rank == 0) {
      Request request = comm.iRecv(value, 1, MPI.INT, 1, 0); // a
      try {
        comm.send(value, 1, MPI.INT, 0, 1); // b
        comm.recv(new int[1], 1, MPI.INT, 0, 1);
      } finally {
        request.waitFor();
      }
    } else {
      comm.send(value, 1, MPI.INT, 0, 0);
    }
  }

  @Wrong(
      way = COSTLY,
      error = "BUFFER",
      says = {
        "allReduce at {b} writes to memory that is still being sent by iSend at {a}, whose request no wait or test has completed",
        "allReduce at {b} writes to memory that is still being sent by iSend at {a}, whose request no wait or test has completed"
      })
  void reduceIntoASend() {
    int[] value = new int[1];
    Request request = comm.iSend(value, 1, MPI.INT, 1 - rank, 0); // a
    comm.recv(new int[1], 1, MPI.INT, 1 - rank, 0);
    try {
      comm.allReduce(value, 1, MPI.INT, MPI.SUM); // b
    } finally {
      request.waitFor();
    }
  }

  @Wrong(
      way = DOUBT,
      error = "BUFFER",
      says =
          "iRecv at {b} writes to memory that is still being written by iRecv at {a}, whose request no wait or test has completed")
  void aReceiveInAnotherOfScatteredElements() {
    if (rank == 0) {
      Datatype scattered =
          Datatype.createIndexed(new int[] {1, 1, 1}, new int[] {4, 0, 2}, MPI.INT);
      scattered.commit();
      IntBuffer values = MPI.newIntBuffer(5);
      Request first = comm.iRecv(values, 1, scattered, 1, 0); // a
      try {
        comm.iRecv(MPI.slice(values, 1), 2, MPI.INT, 1, 1).cancel(); // b
      } finally {
        first.cancel();
      }
    }
  }
}

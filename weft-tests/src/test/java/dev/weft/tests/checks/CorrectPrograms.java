package dev.weft.tests.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.nio.IntBuffer;
import mpi.Datatype;
import mpi.File;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Win;

/** Programs of the dialect that come close to what is checked, and are right. For two ranks. */
record CorrectPrograms(Intracomm comm, int rank) {
  @Scenario
  void freedRequests() {
    int[] value = new int[1];
    comm.iRecv(new int[1], 1, MPI.INT, 1 - rank, 1).free();
    comm.iSend(value, 1, MPI.INT, 1 - rank, 1).free();
    comm.iSend(value, 1, MPI.INT, 1 - rank, 0).free();
    comm.recv(new int[1], 1, MPI.INT, 1 - rank, 0);
    comm.barrier();
    comm.allReduce(value, 1, MPI.INT, MPI.SUM);
  }

  @Scenario
  void cancelledRequests() {
    int[] values = new int[100_000];
    Request receive = comm.iRecv(values, 1, MPI.INT, 1 - rank, 0);
    receive.cancel();
    receive.waitFor();
    Request send = comm.isSend(values, values.length, MPI.INT, 1 - rank, 1);
    send.cancel();
    assertThat(send.waitStatus().isCancelled()).isTrue();
  }

  @Scenario
  void persistentRequestsThatAreInactive() {
    int[] sent = new int[1];
    int[] received = new int[1];
    Prequest[] both = {
      comm.sendInit(sent, 1, MPI.INT, 1 - rank, 0), comm.recvInit(received, 1, MPI.INT, 1 - rank, 0)
    };
    comm.recvInit(received, 1, MPI.INT, 1 - rank, 1);
    for (int i = 0; i < 3; i++) {
      sent[0] = i;
      Prequest.startAll(both);
      Request.waitAll(both);
    }
  }

  @Scenario
  void noRank() {
    int[] value = new int[1];
    comm.iRecv(value, 1, MPI.INT, MPI.PROC_NULL, 0);
    comm.iSend(value, 1, MPI.INT, MPI.PROC_NULL, 0);
    new Message().mProbe(MPI.PROC_NULL, 0, comm);
    Request receive = comm.iRecv(value, 1, MPI.INT, 1 - rank, 0);
    comm.send(value, 1, MPI.INT, MPI.PROC_NULL, 0);
    comm.send(new int[1], 1, MPI.INT, 1 - rank, 0);
    receive.waitFor();
  }

  @Scenario
  void packedDataAndBytes() {
    byte[] packed = new byte[8];
    comm.pack(new int[2], 2, MPI.INT, packed, 0);
    comm.sendRecv(packed, 8, MPI.PACKED, 1 - rank, 0, new int[2], 2, MPI.INT, 1 - rank, 0);
    comm.sendRecv(new long[1], 1, MPI.LONG, 1 - rank, 0, packed, 8, MPI.BYTE, 1 - rank, 0);
    comm.bcast(
        rank == 0 ? packed : new int[2], rank == 0 ? 8 : 2, rank == 0 ? MPI.PACKED : MPI.INT, 0);
  }

  @Scenario
  void aShortMessageAndAnEmptyOneOfAnotherType() {
    comm.sendRecv(new int[1], 1, MPI.INT, 1 - rank, 0, new int[2], 2, MPI.INT, 1 - rank, 0);
    comm.sendRecv(new int[0], 0, MPI.INT, 1 - rank, 0, new long[1], 1, MPI.LONG, 1 - rank, 0);
  }

  @Scenario
  void receivesThatInterleave() {
    Datatype column = Datatype.createVector(3, 1, 3, MPI.INT);
    Datatype backwards = Datatype.createIndexed(new int[] {1, 1, 1}, new int[] {8, 5, 2}, MPI.INT);
    column.commit();
    backwards.commit();
    IntBuffer grid = MPI.newIntBuffer(9);
    Request[] all = {
      comm.iRecv(grid, 1, column, 1 - rank, 0),
      comm.iRecv(grid, 1, backwards, 1 - rank, 1),
      comm.iSend(MPI.slice(grid, 1), 1, column, 1 - rank, 0),
      comm.iSend(MPI.slice(grid, 1), 1, column, 1 - rank, 1)
    };
    Request.waitAll(all);
  }

  @Scenario
  void aBufferIsFreeOnceItsStatusHasBeenSeen() {
    int[] value = new int[1];
    Request send = comm.iSend(value, 1, MPI.INT, 1 - rank, 0);
    comm.recv(new int[1], 1, MPI.INT, 1 - rank, 0);
    while (send.getStatus() == null) {
      Thread.onSpinWait();
    }
    value[0] = 1;
    send.waitFor();
  }

  @Scenario
  void collectivesInPlace() {
    int[] values = {1, 2};
    comm.iAllReduce(values, 2, MPI.INT, MPI.SUM).waitFor();
    comm.iAllGather(values, 1, MPI.INT).waitFor();
    comm.reduceScatter(values, new int[] {1, 1}, MPI.INT, MPI.SUM);
    comm.gather(values, 1, MPI.INT, 0);
    comm.scatter(values, 1, MPI.INT, 1);
    comm.iDup().getRequest().waitFor();
  }

  @Scenario
  void allThatIsOpenedIsClosed() {
    Message message = new Message();
    comm.send(new int[1], 1, MPI.INT, 1 - rank, 0);
    message.mProbe(1 - rank, 0, comm);
    message.imRecv(new int[1], 1, MPI.INT).waitFor();
    Win window = new Win(new int[1], 1, 1, MPI.INFO_NULL, comm);
    window.lockAll(0);
    window.rGet(new int[1], 1, MPI.INT, 1 - rank, 0, 1, MPI.INT).waitFor();
    window.unlockAll();
    window.free();
    File file = new File(comm, "pom.xml", MPI.MODE_RDONLY);
    byte[] first = new byte[1];
    file.readAllBegin(first, 1, MPI.BYTE);
    file.readAllEnd(first);
    file.close();
  }
}

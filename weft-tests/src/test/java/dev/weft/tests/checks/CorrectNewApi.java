package dev.weft.tests.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Op;
import dev.weft.mpi.ParallelFile;
import dev.weft.mpi.PersistentRequest;
import dev.weft.mpi.Request;
import dev.weft.mpi.Status;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Programs of the new API that come close to what is checked, and are right. For two ranks. */
record CorrectNewApi(Communicator comm, int rank) {
  @Scenario
  void futuresAndOtherThreads() {
    CompletableFuture<Status> future = comm.irecv(Data.of(new int[1]), 1 - rank, 0).toFuture();
    Request send = comm.isend(Data.of(new int[1]), 1 - rank, 0);
    CompletableFuture.runAsync(send::await).join();
    future.join();
  }

  @Scenario
  void cancelledAndClosedRequests() {
    comm.irecv(Data.of(new int[1]), 1 - rank, 0).cancel();
    try (PersistentRequest send = comm.sendInit(Data.of(new int[1]), 1 - rank, 1)) {
      send.start();
      comm.recvInt(1 - rank, 1);
    }
  }

  @Scenario
  void aPersistentCollectiveWithAFunction() {
    int[] value = new int[1];
    int[] sum = new int[1];
    PersistentRequest request =
        comm.persistent().allReduce(Data.of(value), Data.of(sum), Op.ofInts(Integer::sum));
    for (int i = 0; i < 3; i++) {
      value[0] = i;
      request.start();
      request.await();
      assertThat(sum).containsExactly(2 * i);
    }
  }

  @Scenario
  void allThatIsOpenedIsClosed() {
    comm.send(1, 1 - rank, 0);
    comm.claim(1 - rank, 0).recv(Data.of(new int[1]));
    try (Window window = Window.dynamic(comm);
        Epoch _ = window.lockShared(0);
        ParallelFile _ = ParallelFile.open(comm, Path.of("pom.xml"))) {
      comm.barrier();
    }
  }
}

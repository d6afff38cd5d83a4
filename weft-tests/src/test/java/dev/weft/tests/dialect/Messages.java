package dev.weft.tests.dialect;

import static dev.weft.tests.dialect.Samples.LARGE;
import static dev.weft.tests.dialect.Samples.assertStatus;
import static dev.weft.tests.dialect.Samples.ints;
import static dev.weft.tests.dialect.Samples.peer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Sends, receives and probes. For two ranks. */
record Messages(Intracomm world) {
  @Scenario
  void everyModeDeliversToAPostedReceive() {
    IntBuffer room = MPI.newIntBuffer(12);
    Request[] receives = new Request[12];
    Arrays.setAll(receives, i -> world.iRecv(MPI.slice(room, i), 1, MPI.INT, peer(), MPI.ANY_TAG));
    world.barrier();
    world.send(ints(0), 1, MPI.INT, peer(), 0);
    world.bSend(ints(1), 1, MPI.INT, peer(), 1);
    world.sSend(ints(2), 1, MPI.INT, peer(), 2);
    world.rSend(ints(3), 1, MPI.INT, peer(), 3);
    world.iSend(ints(4), 1, MPI.INT, peer(), 4).waitFor();
    world.ibSend(ints(5), 1, MPI.INT, peer(), 5).waitFor();
    world.isSend(ints(6), 1, MPI.INT, peer(), 6).waitFor();
    world.irSend(ints(7), 1, MPI.INT, peer(), 7).waitFor();
    Prequest[] sends = {
      world.sendInit(ints(8), 1, MPI.INT, peer(), 8),
      world.bSendInit(ints(9), 1, MPI.INT, peer(), 9),
      world.sSendInit(ints(10), 1, MPI.INT, peer(), 10),
      world.rSendInit(ints(11), 1, MPI.INT, peer(), 11)
    };
    Prequest.startAll(sends);
    Request.waitAll(sends);
    Status[] statuses = Request.waitAllStatus(receives);
    for (int i = 0; i < statuses.length; i++) {
      assertStatus(statuses[i], peer(), i, 1);
      assertThat(room.get(i)).isEqualTo(i);
    }
  }

  @Scenario
  void synchronousSendsWaitAndBufferedOnesDoNot() {
    IntBuffer large = MPI.newIntBuffer(LARGE);
    Prequest[] sends = {
      world.sSendInit(large, 1, MPI.INT, peer(), 0),
      world.bSendInit(large, LARGE, MPI.INT, peer(), 0)
    };
    Prequest.startAll(sends);
    Request synchronous = world.isSend(large, 1, MPI.INT, peer(), 0);
    world.bSend(large, LARGE, MPI.INT, peer(), 0);
    assertThat(world.ibSend(large, LARGE, MPI.INT, peer(), 0).test()).isTrue();
    CompletableFuture<Void> blocked =
        CompletableFuture.runAsync(() -> world.sSend(null, 0, MPI.INT, peer(), 1));
    world.probe(peer(), 1);
    world.barrier();
    assertThat(List.of(sends[0].test(), sends[1].test(), synchronous.test(), blocked.isDone()))
        .containsExactly(false, true, false, false);
    world.barrier();
    for (int count : List.of(1, LARGE, 1, LARGE, LARGE, 0)) {
      assertStatus(
          world.recv(new int[LARGE], LARGE, MPI.INT, peer(), MPI.ANY_TAG),
          peer(),
          count == 0 ? 1 : 0,
          count);
    }
    Request.waitAll(new Request[] {sends[0], synchronous});
    blocked.join();
  }

  @Scenario
  void sendRecvReplaceSwaps() {
    int[] values = new int[LARGE];
    Arrays.fill(values, world.getRank());
    assertStatus(
        world.sendRecvReplace(values, LARGE, MPI.INT, peer(), 2, MPI.ANY_SOURCE, 2),
        peer(),
        2,
        LARGE);
    assertThat(values).containsOnly(peer());
  }

  @Scenario
  void matchedProbes() {
    Message first = new Message();
    Message second = new Message();
    assertThat(first.imProbe(peer(), 9, world)).isNull();
    assertThat(first.isNull()).isTrue();
    world.send(ints(1), 1, MPI.INT, peer(), 0);
    world.send(ints(2, 3), 2, MPI.INT, peer(), 0);
    assertStatus(first.mProbe(MPI.ANY_SOURCE, MPI.ANY_TAG, world), peer(), 0, 1);
    assertStatus(world.probe(peer(), 0), peer(), 0, 2);
    assertStatus(second.imProbe(peer(), 0, world), peer(), 0, 2);
    assertThat(world.iProbe(peer(), 0)).isNull();
    IntBuffer room = ints(0, 0);
    assertStatus(second.imRecv(room, 2, MPI.INT).waitStatus(), peer(), 0, 2);
    assertStatus(first.mRecv(room, 2, MPI.INT), peer(), 0, 1);
    assertThat(room).isEqualTo(ints(1, 3));
    assertThat(first.isNull() && second.isNull()).isTrue();
  }

  @Scenario
  void procNullLeavesTheBufferAlone() {
    IntBuffer room = ints(42);
    Message message = new Message();
    world.send(room, 1, MPI.INT, MPI.PROC_NULL, 0);
    assertStatus(world.recv(room, 1, MPI.INT, MPI.PROC_NULL, 0), -2, -1, 0);
    assertStatus(world.iRecv(room, 1, MPI.INT, MPI.PROC_NULL, 0).waitStatus(), -2, -1, 0);
    assertStatus(world.iProbe(MPI.PROC_NULL, 0), -2, -1, 0);
    assertStatus(message.mProbe(MPI.PROC_NULL, 0, world), -2, -1, 0);
    assertThat(message.isNoProc()).isTrue();
    assertStatus(message.mRecv(room, 1, MPI.INT), -2, -1, 0);
    assertThat(room).isEqualTo(ints(42));
  }
}

package dev.weft.tests.api;

import static dev.weft.tests.api.Samples.A_WHILE;
import static dev.weft.tests.api.Samples.LARGE;
import static dev.weft.tests.api.Samples.assertStatus;
import static dev.weft.tests.api.Samples.counting;
import static dev.weft.tests.api.Samples.ints;
import static dev.weft.tests.api.Samples.peer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.PersistentRequest;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.tests.ranks.Scenario;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** When each kind of send is complete, and when it can be withdrawn. For two ranks. */
record SendModes(Communicator world) {
  @Scenario
  void everyModeDeliversToAPostedReceive() {
    for (SendMode mode : SendMode.values()) {
      for (int count : List.of(1, LARGE)) {
        int[][] rooms = new int[3][count];
        List<Request> receives =
            Stream.of(rooms).map(room -> world.irecv(ints(room), peer(world), 4)).toList();
        world.barrier();
        Data data = ints(counting(count));
        world.send(data, peer(world), 4, mode);
        assertStatus(world.isend(data, peer(world), 4, mode).await(), world.rank(), 4, count);
        try (PersistentRequest send = world.sendInit(data, peer(world), 4, mode)) {
          send.start();
          send.await();
        }
        Request.awaitAll(receives).forEach(status -> assertStatus(status, peer(world), 4, count));
        assertThat(rooms)
            .isDeepEqualTo(new int[][] {counting(count), counting(count), counting(count)});
      }
    }
  }

  @Scenario
  void aSynchronousSendWaitsForItsReceiveAndNotForAProbe() {
    for (int destination : List.of(peer(world), world.rank())) {
      Request started = world.isend(ints(1), destination, 0, SendMode.SYNCHRONOUS);
      CompletableFuture<Void> blocked =
          CompletableFuture.runAsync(
              () -> world.send(ints(), destination, 1, SendMode.SYNCHRONOUS));
      world.probe(destination, 1);
      assertThat(started.await(A_WHILE)).isEmpty();
      assertThat(blocked).isNotDone();
      world.barrier();
      world.recv(ints(0), destination, 0);
      world.recv(ints(), destination, 1);
      started.await();
      blocked.join();
    }
  }

  @Scenario
  void aBufferedSendIsCompleteAtOnceAndKeepsACopy() {
    int[] values = counting(LARGE);
    world.send(ints(values), peer(world), 0, SendMode.BUFFERED);
    assertThat(world.isend(ints(values), world.rank(), 0, SendMode.BUFFERED).test()).isPresent();
    world.barrier();
    for (int source : List.of(0, 1)) {
      Arrays.fill(values, 0);
      world.recv(ints(values), source, 0);
      assertThat(values).isEqualTo(counting(LARGE));
    }
  }

  @Scenario
  void smallSendsMayCross() {
    world.send(ints(counting(100)), peer(world), 0);
    assertStatus(world.recv(ints(new int[100]), peer(world), 0), peer(world), 0, 100);
  }

  @Scenario
  void sendRecvMayReplaceItsData() {
    int[] values = counting(LARGE + 1);
    Data data = ints(values);
    world.sendRecv(data.first(LARGE), peer(world), 1, data.from(1), peer(world), 1);
    assertThat(Arrays.copyOfRange(values, 1, LARGE + 1)).isEqualTo(counting(LARGE));
  }

  @Scenario
  void anUnmatchedSendCanBeCancelled() {
    for (int destination : List.of(peer(world), world.rank())) {
      for (Request send :
          List.of(
              world.isend(ints(new int[LARGE]), destination, 0),
              world.isend(ints(1), destination, 0, SendMode.SYNCHRONOUS))) {
        send.cancel();
        assertThat(send.await().isCancelled()).isTrue();
        assertThat(send.await().count()).isZero();
      }
    }
  }

  @Scenario
  void aSendThatRacesWithItsCancelIsEitherCancelledOrDelivered() {
    for (int round = 0; round < 300; round++) {
      int[] room = new int[1];
      Request receive = round % 2 == 0 ? world.irecv(ints(room), peer(world), 0) : null;
      Request send = world.isend(ints(7), peer(world), 0, SendMode.SYNCHRONOUS);
      send.cancel();
      receive = receive == null ? world.irecv(ints(room), peer(world), 0) : receive;
      boolean withdrawn = world.allGather(send.await().isCancelled() ? 1 : 0)[peer(world)] == 1;
      receive.cancel();
      assertThat(receive.await().isCancelled()).isEqualTo(withdrawn);
      assertThat(room).containsExactly(withdrawn ? 0 : 7);
      world.barrier();
    }
  }
}

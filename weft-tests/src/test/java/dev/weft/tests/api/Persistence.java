package dev.weft.tests.api;

import static dev.weft.mpi.Communicator.ANY_SOURCE;
import static dev.weft.mpi.Communicator.ANY_TAG;
import static dev.weft.mpi.Communicator.NO_RANK;
import static dev.weft.tests.api.Samples.LARGE;
import static dev.weft.tests.api.Samples.assertStatus;
import static dev.weft.tests.api.Samples.ints;
import static dev.weft.tests.api.Samples.peer;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.PersistentRequest;
import dev.weft.tests.ranks.Scenario;
import java.util.Arrays;
import java.util.List;

/** Requests that are started again and again. For two ranks. */
record Persistence(Communicator world) {
  @Scenario
  void eachStartSendsWhatTheDataThenHolds() {
    for (int count : List.of(1, LARGE)) {
      int[] values = new int[count];
      int[] room = new int[count];
      try (PersistentRequest send = world.sendInit(ints(values), peer(world), 0);
          PersistentRequest receive = world.recvInit(ints(room), ANY_SOURCE, ANY_TAG)) {
        assertStatus(receive.await(), ANY_SOURCE, ANY_TAG, 0);
        for (int round = 1; round <= 10; round++) {
          Arrays.fill(values, round);
          PersistentRequest.startAll(receive, send);
          assertStatus(
              round % 2 == 0 ? receive.await() : receive.toFuture().join(), peer(world), 0, count);
          send.await();
          assertThat(room).isEqualTo(values);
        }
      }
    }
  }

  @Scenario
  void aCancelledRequestStartsAgain() {
    PersistentRequest receive = world.recvInit(ints(0), world.rank(), 0);
    receive.start();
    receive.cancel();
    assertThat(receive.await().isCancelled()).isTrue();
    receive.start();
    receive.close();
    world.send(1, world.rank(), 0);
    assertStatus(receive.await(), world.rank(), 0, 1);
    assertRefused(
        ErrorClass.REQUEST,
        "start was given a request that has been closed",
        () -> receive.start());
  }

  @Scenario
  void startAllStartsAllOrNone() {
    PersistentRequest send = world.sendInit(ints(1), peer(world), 0);
    PersistentRequest active = world.recvInit(ints(0), NO_RANK, 0);
    active.start();
    assertRefused(
        ErrorClass.REQUEST,
        "startAll was given a request that is still active: wait for it or test it first",
        () -> PersistentRequest.startAll(List.of(send, active)));
    assertRefused(
        ErrorClass.REQUEST,
        "startAll was given the same request at indexes 0 and 1",
        () -> PersistentRequest.startAll(send, send));
    assertRefused(
        ErrorClass.REQUEST,
        "startAll needs a request at index 1, but was given null",
        () -> PersistentRequest.startAll(send, null));
  }
}

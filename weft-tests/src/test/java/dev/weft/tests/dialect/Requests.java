package dev.weft.tests.dialect;

import static dev.weft.tests.dialect.Samples.LARGE;
import static dev.weft.tests.dialect.Samples.assertStatus;
import static dev.weft.tests.dialect.Samples.ints;
import static dev.weft.tests.dialect.Samples.peer;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Waits and tests. Each rank completes its own receives, so it decides their order. */
record Requests(Intracomm world) {
  @Scenario
  void withEveryRequestNullOrInactive() {
    Request[] idle = {MPI.REQUEST_NULL, world.recvInit(ints(0), 1, MPI.INT, 0, 0), null};
    assertThat(
            List.of(
                Request.waitAny(idle),
                Request.testAny(idle),
                Request.waitAnyStatus(idle).getIndex(),
                Request.testAnyStatus(idle).getIndex()))
        .containsOnly(MPI.UNDEFINED);
    assertThat(Request.waitSome(idle)).isNull();
    assertThat(Request.testSome(idle)).isNull();
    assertThat(Request.testAll(idle)).isTrue();
    assertThat(Request.waitAllStatus(idle))
        .hasSize(3)
        .allSatisfy(status -> assertStatus(status, -1, -1, 0));
    assertStatus(MPI.REQUEST_NULL.waitStatus(), -1, -1, 0);
    assertStatus(MPI.REQUEST_NULL.getStatus(), -1, -1, 0);
  }

  @Scenario
  void withNothingReady() {
    Request[] pending = {receive(0), MPI.REQUEST_NULL};
    assertThat(Request.testAny(pending)).isEqualTo(MPI.UNDEFINED);
    assertThat(Request.testAnyStatus(pending)).isNull();
    assertThat(Request.testSome(pending)).isEmpty();
    assertThat(Request.testAll(pending)).isFalse();
    assertThat(Request.testAllStatus(pending)).isNull();
    assertThat(pending[0].testStatus()).isNull();
    assertThat(pending[0].getStatus()).isNull();
    pending[0].cancel();
    assertThat(pending[0].waitStatus().isCancelled()).isTrue();
  }

  @Scenario
  void eachRequestIsReportedOnceAndIsThenNull() {
    Request[] requests = new Request[7];
    Arrays.setAll(requests, this::receive);
    complete(6);
    assertStatus(requests[6].getStatus(), world.getRank(), 6, 1);
    assertThat(Request.testAll(requests)).isFalse();
    assertThat(Request.waitAny(requests)).isEqualTo(6);
    complete(5);
    assertThat(Request.testAny(requests)).isEqualTo(5);
    complete(4, 1);
    assertThat(Request.waitSome(requests)).containsExactly(1, 4);
    complete(3);
    assertThat(Request.testSomeStatus(requests)).extracting(Status::getIndex).containsExactly(3);
    complete(2);
    assertThat(Request.waitSomeStatus(requests)).extracting(Status::getTag).containsExactly(2);
    complete(0);
    assertThat(Request.testAllStatus(requests))
        .extracting(Status::getTag)
        .containsExactly(0, -1, -1, -1, -1, -1, -1);
    assertThat(requests).allMatch(Request::isNull);
  }

  @Scenario
  void aPersistentRequestLivesUntilItIsFreed() {
    IntBuffer room = ints(0);
    Prequest receive = world.recvInit(room, 1, MPI.INT, world.getRank(), MPI.ANY_TAG);
    for (int round = 1; round < 4; round++) {
      receive.start();
      complete(round);
      assertStatus(receive.testStatus(), world.getRank(), round, 1);
      assertThat(room.get(0)).isEqualTo(round);
    }
    assertRefused(
        MPI.ERR_REQUEST,
        "startAll was given the same request at indexes 0 and 1",
        () -> Prequest.startAll(new Prequest[] {receive, receive}));
    receive.free();
    assertRefused(
        MPI.ERR_REQUEST,
        "start was given a request that is null: it has been freed or completed",
        () -> receive.start());
  }

  @Scenario
  void aBufferDroppedWithItsRequestIsStillSent() {
    int[] values = new Random(1).ints(LARGE).toArray();
    world.iSend(ints(values), LARGE, MPI.INT, peer(), 0).free();
    System.gc();
    world.barrier();
    IntBuffer room = MPI.newIntBuffer(LARGE);
    world.recv(room, LARGE, MPI.INT, peer(), 0);
    assertThat(room).isEqualTo(IntBuffer.wrap(values));
  }

  @Scenario
  void anUnmatchedSendCanBeCancelled() {
    Request send = world.isSend(ints(1), 1, MPI.INT, peer(), 0);
    send.cancel();
    assertThat(send.waitStatus().isCancelled()).isTrue();
  }

  @Scenario
  void aRequestMayBeFreedAfterItsWait() {
    Request request = receive(0);
    complete(0);
    request.waitFor();
    request.free();
    assertThat(request.isNull()).isTrue();
  }

  private Request receive(int tag) {
    return world.iRecv(ints(0), 1, MPI.INT, world.getRank(), tag);
  }

  private void complete(int... tags) {
    for (int tag : tags) {
      world.sSend(ints(tag), 1, MPI.INT, world.getRank(), tag);
    }
  }
}

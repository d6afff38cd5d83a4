package dev.weft.tests.api;

import static dev.weft.mpi.Communicator.ANY_SOURCE;
import static dev.weft.mpi.Communicator.ANY_TAG;
import static dev.weft.mpi.Communicator.NO_RANK;
import static dev.weft.tests.api.Samples.LARGE;
import static dev.weft.tests.api.Samples.assertStatus;
import static dev.weft.tests.api.Samples.counting;
import static dev.weft.tests.api.Samples.ints;
import static dev.weft.tests.api.Samples.peer;
import static dev.weft.tests.api.Samples.poll;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Message;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Status;
import dev.weft.tests.ranks.Scenario;
import java.util.List;
import java.util.stream.Stream;

/** Wildcards, probes, claims and the rank that is nobody. For two ranks. */
record Matching(Communicator world) {
  @Scenario
  void aTagPicksItsMessageAndAWildcardTheOldest() {
    for (int tag : List.of(5, Integer.MAX_VALUE, 0)) {
      world.send(tag, peer(world), tag);
    }
    assertThat(world.recvInt(ANY_SOURCE, 0)).isZero();
    assertStatus(world.recv(ints(0), peer(world), ANY_TAG), peer(world), 5, 1);
    assertStatus(world.recv(ints(0), ANY_SOURCE, ANY_TAG), peer(world), Integer.MAX_VALUE, 1);
  }

  @Scenario
  void aWildcardNeverTakesTheMessageOfACollective() {
    Request receive = world.irecv(ints(0), ANY_SOURCE, ANY_TAG);
    assertThat(world.allReduce(1, Op.SUM)).isEqualTo(2);
    receive.cancel();
    assertThat(receive.await().isCancelled()).isTrue();
    assertThat(receive.await()).hasToString("cancelled");
  }

  @Scenario
  void aProbeLeavesTheMessage() {
    assertThat(world.tryProbe(peer(world), 9)).isEmpty();
    Request send = world.isend(ints(new int[LARGE]), peer(world), 3);
    Status status = world.probe(ANY_SOURCE, ANY_TAG);
    assertThat(status).hasToString("50,000 ints from rank " + peer(world) + " with tag 3");
    assertThat(status.byteSize()).isEqualTo(4L * LARGE);
    assertStatus(world.tryProbe(peer(world), 3).orElseThrow(), peer(world), 3, LARGE);
    assertStatus(world.recv(ints(new int[LARGE]), peer(world), 3), peer(world), 3, LARGE);
    send.await();
  }

  @Scenario
  void aClaimHidesTheMessageFromOtherReceives() {
    assertThat(world.tryClaim(peer(world), 9)).isEmpty();
    List<Request> sends =
        Stream.of(LARGE, 2, 3)
            .map(count -> world.isend(ints(counting(count)), peer(world), 0))
            .toList();
    Message first = world.claim(ANY_SOURCE, ANY_TAG);
    Message second = poll(() -> world.tryClaim(peer(world), 0));
    int[] room = new int[LARGE];
    assertStatus(world.recv(ints(room), peer(world), 0), peer(world), 0, 3);
    assertThat(second).hasToString("2 ints from rank " + peer(world) + " with tag 0");
    assertStatus(second.recv(ints(room)), peer(world), 0, 2);
    assertStatus(first.status(), peer(world), 0, LARGE);
    assertStatus(first.irecv(ints(room)).await(), peer(world), 0, LARGE);
    assertThat(room).isEqualTo(counting(LARGE));
    assertRefused(
        ErrorClass.REQUEST,
        "recv was given a message that has been received already",
        () -> first.recv(ints(room)));
    Request.awaitAll(sends);
  }

  @Scenario
  void nobodyAnswersAtOnceAndMovesNothing() {
    int[] room = {42};
    for (SendMode mode : SendMode.values()) {
      world.send(ints(1), NO_RANK, 0, mode);
    }
    List.of(
            world.recv(ints(room), NO_RANK, 0),
            world.isend(ints(1), NO_RANK, 0).test().orElseThrow(),
            world.irecv(ints(room), NO_RANK, 0).test().orElseThrow(),
            world.sendRecv(ints(1), NO_RANK, 0, ints(room), NO_RANK, 0),
            world.probe(NO_RANK, 0),
            world.claim(NO_RANK, 0).recv(ints(room)),
            world.claim(NO_RANK, 0).irecv(ints(room)).await())
        .forEach(status -> assertStatus(status, NO_RANK, ANY_TAG, 0));
    assertThat(room).containsExactly(42);
  }
}

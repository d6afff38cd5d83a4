package dev.weft.tests.api;

import static dev.weft.tests.api.Samples.LARGE;
import static dev.weft.tests.api.Samples.counting;
import static dev.weft.tests.api.Samples.ints;
import static dev.weft.tests.api.Samples.peer;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.tests.ranks.Scenario;
import java.util.List;
import java.util.Locale;

/** Messages that do not fit their receive, and ranks that disagree. For two ranks. */
record BadMessages(Communicator world) {
  @Scenario
  void truncationFillsTheRoomAndNamesBothSizes() {
    for (int count : List.of(10, LARGE)) {
      Request send = world.isend(ints(counting(count)), peer(world), 3);
      int[] room = new int[4];
      String text =
          String.format(
              Locale.ROOT,
              "recv got %,d ints from rank %d with tag 3, but has room for 2 ints",
              count,
              peer(world));
      assertRefused(
          ErrorClass.TRUNCATED, text, () -> world.recv(ints(room).slice(1, 2), peer(world), 3));
      assertThat(room).containsExactly(0, 1, 2, 0);
      send.await();
    }
  }

  @Scenario
  void anotherTypeOrNoValue() {
    world.send(1.0, peer(world), 0);
    world.send(ints(), peer(world), 0);
    assertRefused(
        ErrorClass.TYPE,
        "recvLong expects longs, but got 1 double from rank " + peer(world) + " with tag 0",
        () -> world.recvLong(peer(world), 0));
    assertRefused(
        ErrorClass.COUNT,
        "recvInt expects 1 int, but got a shorter message",
        () -> world.recvInt(peer(world), 0));
  }

  @Scenario
  void differentOperators() {
    List<Op> ops = List.of(Op.SUM, Op.MAX);
    Op own = ops.get(world.rank());
    assertRefused(
        ErrorClass.MISMATCH,
        "allReduce is allReduce with %s here, but allReduce with %s at rank %d"
            .formatted(own, ops.get(peer(world)), peer(world)),
        () -> world.allReduce(1, own));
  }

  @Scenario
  void differentCollectives() {
    if (world.rank() == 0) {
      assertRefused(
          ErrorClass.MISMATCH, "barrier is barrier here, but dup at rank 1", () -> world.barrier());
    } else {
      assertRefused(
          ErrorClass.MISMATCH, "dup is dup here, but barrier at rank 0", () -> world.dup());
    }
  }

  @Scenario
  void differentCounts() {
    if (world.rank() == 0) {
      world.bcast(ints(1, 2), 0);
      world.bcast(ints(1, 2), 0);
    } else {
      assertRefused(
          ErrorClass.TRUNCATED,
          "bcast got 2 ints from rank 0, but has room for 1 int",
          () -> world.bcast(ints(0), 0));
      assertRefused(
          ErrorClass.MISMATCH,
          "bcast expects 3 ints from rank 0, but got 2 ints",
          () -> world.bcast(ints(0, 0, 0), 0));
    }
  }

  @Scenario
  void twoRootsAreFoundOutByTheNextBcast() {
    Communicator copy = world.dup();
    copy.bcast(-1, copy.rank());
    if (copy.rank() == 0) {
      copy.bcast(10, 0);
    } else {
      assertRefused(
          ErrorClass.MISMATCH,
          "bcast finds that the ranks disagreed about an earlier collective, which was bcast with root 0 at rank 0 of 'dup of world'",
          () -> copy.bcast(11, 0));
    }
  }
}

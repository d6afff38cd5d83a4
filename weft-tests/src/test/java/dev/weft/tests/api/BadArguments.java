package dev.weft.tests.api;

import static dev.weft.mpi.Communicator.ANY_SOURCE;
import static dev.weft.mpi.Communicator.ANY_TAG;
import static dev.weft.mpi.Communicator.NO_RANK;
import static dev.weft.tests.api.Samples.ints;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;

/**
 * Calls that are refused before anything is sent. The harness looks for messages left over, and
 * goes on using the world. For two ranks.
 */
record BadArguments(Communicator world) {
  private static final Data ONE = ints(1);

  @Scenario
  void ranksAndRoots() {
    String limit = ", but world has ranks 0 to 1";
    assertRefused(
        ErrorClass.RANK, "send was given destination 2" + limit, () -> world.send(ONE, 2, 0));
    assertRefused(
        ErrorClass.RANK,
        "isend was given destination -1" + limit,
        () -> world.isend(ONE, ANY_SOURCE, 0));
    assertRefused(
        ErrorClass.RANK, "recvInit was given source -3" + limit, () -> world.recvInit(ONE, -3, 0));
    assertRefused(ErrorClass.RANK, "claim was given source 2" + limit, () -> world.claim(2, 0));
    assertRefused(
        ErrorClass.RANK,
        "sendRecv was given source 9" + limit,
        () -> world.sendRecv(ONE, 0, 0, ONE, 9, 0));
    assertRefused(ErrorClass.ROOT, "bcast was given root 2" + limit, () -> world.bcast(ONE, 2));
    assertRefused(
        ErrorClass.ROOT,
        "gather was given root -2" + limit,
        () -> world.gather(ONE, null, NO_RANK));
  }

  @Scenario
  void tags() {
    String limit = ", but a tag is from 0 to 2147483647";
    assertRefused(ErrorClass.TAG, "send was given tag -1" + limit, () -> world.send(1, 0, ANY_TAG));
    assertRefused(
        ErrorClass.TAG,
        "tryProbe was given tag -2" + limit + ", or ANY_TAG",
        () -> world.tryProbe(0, -2));
  }

  @Scenario
  void nulls() {
    String given = ", but was given null";
    assertRefused(
        ErrorClass.BUFFER, "send needs data to send" + given, () -> world.send(null, 0, 0));
    assertRefused(
        ErrorClass.BUFFER, "recv needs data to fill" + given, () -> world.recv(null, 0, 0));
    assertRefused(
        ErrorClass.BUFFER,
        "reduce needs data to fill" + given,
        () -> world.reduce(ONE, null, Op.SUM, world.rank()));
    assertRefused(ErrorClass.BUFFER, "Data.of needs an array" + given, () -> Data.of((int[]) null));
    assertRefused(
        ErrorClass.BUFFER, "Data.of needs a buffer" + given, () -> Data.of((Buffer) null));
    assertRefused(
        ErrorClass.BUFFER, "Data.of needs a segment" + given, () -> Data.of((MemorySegment) null));
    assertRefused(ErrorClass.TYPE, "as needs a datatype" + given, () -> ONE.as(null));
    assertRefused(
        ErrorClass.OP, "allReduce needs an operator" + given, () -> world.allReduce(1, null));
    assertRefused(
        ErrorClass.ARGUMENT, "send needs a send mode" + given, () -> world.send(ONE, 0, 0, null));
    assertRefused(
        ErrorClass.ARGUMENT,
        "await needs a timeout" + given,
        () -> world.irecv(ONE, NO_RANK, 0).await(null));
    assertRefused(
        ErrorClass.REQUEST, "testSome needs requests" + given, () -> Request.testSome(null));
  }

  @Scenario
  void counts() {
    Data three = ints(1, 2, 3);
    assertRefused(
        ErrorClass.COUNT,
        "slice needs 3 ints from index 1, but the data holds 3",
        () -> three.slice(1, 3));
    assertRefused(
        ErrorClass.COUNT,
        "first needs -1 ints from index 0, but the data holds 3",
        () -> three.first(-1));
    assertRefused(
        ErrorClass.COUNT,
        "from needs 0 ints from index 4, but the data holds 3",
        () -> three.from(4));
    assertRefused(
        ErrorClass.COUNT,
        "allGather needs 2 ints for all the blocks, but was given 3 ints",
        () -> world.allGather(ONE, three));
    assertRefused(
        ErrorClass.COUNT,
        "scatter needs 2 ints for all the blocks, but was given 3 ints",
        () -> world.scatter(three, ONE, world.rank()));
    assertRefused(
        ErrorClass.COUNT,
        "allToAll needs 2 equal blocks, but was given 3 ints",
        () -> world.allToAll(three, three));
    assertRefused(
        ErrorClass.TYPE,
        "allReduce needs 1 int for the result, but was given 1 float",
        () -> world.allReduce(ONE, Data.of(new float[1]), Op.SUM));
  }

  @Scenario
  void operators() {
    assertRefused(
        ErrorClass.OP, "allReduce cannot apply XOR to doubles", () -> world.allReduce(1.0, Op.XOR));
    assertRefused(
        ErrorClass.OP,
        "allReduce cannot apply SUM to booleans",
        () -> world.allReduce(true, Op.SUM));
  }

  @Scenario
  void communicators() {
    assertRefused(
        ErrorClass.ARGUMENT,
        "split needs a colour of at least 0, but was given -1",
        () -> world.split(-1));
    Communicator copy = world.dup();
    copy.close();
    copy.close();
    String closed = " uses the communicator 'dup of world', which has been closed";
    assertRefused(ErrorClass.COMMUNICATOR, "send" + closed, () -> copy.send(1, 0, 0));
    assertRefused(ErrorClass.COMMUNICATOR, "dup" + closed, () -> copy.dup());
  }

  @Scenario
  void aRefusalAtOneRankLeavesTheCollectivesInStep() {
    if (world.rank() == 0) {
      assertThatThrownBy(() -> world.allReduce(1.0, Op.AND)).isInstanceOf(MpiException.class);
    }
    assertThat(world.allReduce(1, Op.SUM)).isEqualTo(2);
  }
}

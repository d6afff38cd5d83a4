package dev.weft.tests.dialect;

import static dev.weft.tests.dialect.Samples.ints;
import static dev.weft.tests.dialect.Samples.peer;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.nio.IntBuffer;
import mpi.Comm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Request;

/**
 * Calls that fail under ERRORS_RETURN. The harness looks for messages left over, and goes on using
 * the world. For two ranks.
 */
record BadInput(Intracomm world) {
  private static final IntBuffer ONE = ints(1);

  @Scenario
  void shortBuffers() {
    assertRefused(
        MPI.ERR_BUFFER,
        "bcast needs 4,096 ints, but the array holds 1,024",
        () -> world.bcast(new int[1024], 4096, MPI.INT, 0));
    assertRefused(
        MPI.ERR_BUFFER,
        "iSend needs 2 ints, but the buffer holds 1",
        () -> world.iSend(ONE, 2, MPI.INT, peer(), 0));
    assertRefused(
        MPI.ERR_BUFFER,
        "recv needs 1 long, but the segment holds 0",
        () -> world.recv(Arena.ofAuto().allocate(7), 1, MPI.LONG, peer(), 0));
    assertRefused(
        MPI.ERR_BUFFER,
        "allGather needs 4,294,967,294 ints, but the buffer holds 1",
        () -> world.allGather(ONE, Integer.MAX_VALUE, MPI.INT));
    assertRefused(
        MPI.ERR_BUFFER,
        "sendRecv needs 2 ints, but the buffer holds 1",
        () -> world.sendRecv(ONE, 1, MPI.INT, peer(), 0, ONE, 2, MPI.INT, peer(), 0));
  }

  @Scenario
  void unusableBuffers() {
    String needs = "send needs a primitive array, an NIO buffer or a MemorySegment, but was given ";
    assertRefused(
        MPI.ERR_BUFFER,
        "send needs a buffer of 1 int, but was given null",
        () -> world.send(null, 1, MPI.INT, 0, 0));
    assertRefused(
        MPI.ERR_BUFFER,
        needs + "java.lang.Integer[]",
        () -> world.send(new Integer[1], 1, MPI.INT, 0, 0));
    assertRefused(
        MPI.ERR_BUFFER,
        needs + "int[][], whose rows lie apart in memory: pass one row, or use a flat array",
        () -> world.send(new int[2][2], 4, MPI.INT, 0, 0));
    assertRefused(
        MPI.ERR_BUFFER,
        "iRecv must write 1 int, but the buffer is read-only",
        () -> world.iRecv(ONE.asReadOnlyBuffer(), 1, MPI.INT, 0, 0));
  }

  @Scenario
  void numbers() {
    assertRefused(
        MPI.ERR_COUNT,
        "send needs a count of at least 0, but was given -1",
        () -> world.send(ONE, -1, MPI.INT, 0, 0));
    assertRefused(
        MPI.ERR_RANK,
        "sSend was given destination 2, but world has ranks 0 to 1",
        () -> world.sSend(ONE, 1, MPI.INT, 2, 0));
    assertRefused(
        MPI.ERR_TAG,
        "bSend was given tag -1, but a tag is from 0 to 2147483647",
        () -> world.bSend(ONE, 1, MPI.INT, 0, -1));
    assertRefused(
        MPI.ERR_ROOT,
        "reduce was given root 2, but world has ranks 0 to 1",
        () -> world.reduce(ONE, 1, MPI.INT, MPI.SUM, 2));
    assertRefused(
        MPI.ERR_ARG,
        "split needs a colour of at least 0, but was given -1",
        () -> world.split(-1, 0));
  }

  @Scenario
  void handles() {
    assertRefused(
        MPI.ERR_TYPE,
        "send needs a datatype, but was given MPI_DATATYPE_NULL",
        () -> world.send(ONE, 1, MPI.DATATYPE_NULL, 0, 0));
    assertRefused(
        MPI.ERR_OP,
        "allReduce needs an operator, but was given null",
        () -> world.allReduce(ONE, 1, MPI.INT, null));
    assertRefused(
        MPI.ERR_OP,
        "allReduce cannot apply AND to floats",
        () -> world.allReduce(ONE, 1, MPI.FLOAT, MPI.BAND));
    assertRefused(
        MPI.ERR_REQUEST,
        "waitAll needs an array of requests, but was given null",
        () -> Request.waitAll(null));
    assertRefused(
        MPI.ERR_REQUEST,
        "mRecv was given a message that is null: probe for one first",
        () -> new Message().mRecv(ONE, 1, MPI.INT));
    assertRefused(
        MPI.ERR_COMM, "free cannot free world, which lives until MPI.Finalize", () -> world.free());
    Comm freed = world.dup();
    freed.free();
    assertRefused(
        MPI.ERR_COMM,
        "barrier was given a communicator that is null: it has been freed, or this rank was left out of it",
        () -> freed.barrier());
  }

  @Scenario
  void truncation() {
    Request receive = world.iRecv(ints(0), 1, MPI.INT, peer(), 5);
    world.send(ints(1, 2, 3), 3, MPI.INT, peer(), 5);
    assertRefused(
        MPI.ERR_TRUNCATE,
        "waitFor got 3 ints from rank " + peer() + " with tag 5, but has room for 1 int",
        () -> receive.waitFor());
    assertThat(receive.isNull()).isTrue();
  }

  @Scenario
  void mismatchedCollectives() {
    if (world.getRank() == 0) {
      world.bcast(ONE, 1, MPI.INT, 0);
    } else {
      assertRefused(
          MPI.ERR_NOT_SAME,
          "reduce is reduce with SUM and root 1 here, but bcast with root 0 at rank 0",
          () -> world.reduce(ints(1), 1, MPI.INT, MPI.SUM, 1));
    }
  }
}

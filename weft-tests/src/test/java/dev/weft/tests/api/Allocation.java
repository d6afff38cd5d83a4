package dev.weft.tests.api;

import static dev.weft.tests.api.Samples.peer;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Op;
import dev.weft.tests.ranks.Garbage;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Blocking calls make no garbage but the status. For two ranks. */
record Allocation(Communicator world) {
  @Scenario
  void arrays() {
    check(Data.of(new long[1]));
  }

  @Scenario
  void directBuffers() {
    check(Data.of(ByteBuffer.allocateDirect(8).order(ByteOrder.nativeOrder()).asLongBuffer()));
  }

  @Scenario
  void segments() {
    check(Data.of(Arena.ofAuto().allocate(8)).as(Datatype.LONG));
  }

  private void check(Data data) {
    Garbage.assertNoneButStatuses(
        world.rank(),
        () -> world.send(data, peer(world), 0),
        () -> world.recv(data, peer(world), 0),
        () -> {
          world.bcast(1, 0);
          world.barrier();
          world.allReduce(data, Op.SUM);
          world.allReduce(1L, Op.SUM);
          world.allReduce(1.0, Op.SUM);
        });
  }
}

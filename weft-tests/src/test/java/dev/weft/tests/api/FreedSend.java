package dev.weft.tests.api;

import static dev.weft.tests.api.Samples.LARGE;
import static dev.weft.tests.api.Samples.peer;
import static dev.weft.tests.ranks.Refusals.assertRefused;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Request;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;

/** A receiver never reads freed memory, with single copy or without. For two ranks. */
record FreedSend(Communicator world) {
  @Scenario
  void anArenaIsClosedUnderASend() {
    Request send;
    try (Arena arena = Arena.ofShared()) {
      send = world.isend(Data.of(arena.allocate(4L * LARGE)), peer(world), 0);
    }
    world.barrier();
    Data room = Data.of(ByteBuffer.allocateDirect(4 * LARGE));
    assertRefused(
        ErrorClass.PEER,
        "recv lost a message, because rank "
            + peer(world)
            + " closed its buffer's arena while sending",
        () -> world.recv(room, peer(world), 0));
    assertRefused(ErrorClass.BUFFER, "await" + BadMemory.FREED, () -> send.await());
  }
}

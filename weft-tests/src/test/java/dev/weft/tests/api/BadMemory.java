package dev.weft.tests.api;

import static dev.weft.tests.api.Samples.LARGE;
import static dev.weft.tests.api.Samples.peer;
import static dev.weft.tests.ranks.Refusals.assertRefused;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.PersistentRequest;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Memory that cannot be used, or that goes away while it is. For two ranks. */
record BadMemory(Communicator world) {
  static final String FREED = " cannot finish, because the arena of its buffer was closed";

  @Scenario
  void readOnly() {
    Data buffer = Data.of(ByteBuffer.allocateDirect(8).asReadOnlyBuffer());
    Data segment = Data.of(MemorySegment.ofArray(new byte[8]).asReadOnly());
    assertRefused(
        ErrorClass.BUFFER,
        "recv must write 8 bytes, but the buffer is read-only",
        () -> world.recv(buffer, 0, 0));
    assertRefused(
        ErrorClass.BUFFER,
        "bcast must write 8 bytes, but the segment is read-only",
        () -> world.bcast(segment, peer(world)));
  }

  @Scenario
  void confinedAndClosed() {
    Data data;
    try (Arena arena = Arena.ofConfined()) {
      data = Data.of(arena.allocate(8));
      assertRefused(
          ErrorClass.BUFFER,
          "isend returns before it is done, so its memory cannot be confined to one thread: use Arena.ofShared() or Arena.ofAuto() in place of Arena.ofConfined()",
          () -> world.isend(data, 0, 0));
      CompletableFuture.runAsync(
              () ->
                  assertRefused(
                      ErrorClass.BUFFER,
                      "send was given a segment that is confined to another thread",
                      () -> world.send(data, 0, 0)),
              Thread::startVirtualThread)
          .join();
    }
    assertRefused(
        ErrorClass.BUFFER,
        "send was given a segment whose arena has been closed",
        () -> world.send(data, 0, 0));
  }

  @Scenario
  void anArenaIsClosedUnderAReceive() {
    for (int count : List.of(1, LARGE)) {
      PersistentRequest receive;
      try (Arena arena = Arena.ofShared()) {
        receive = world.recvInit(Data.of(arena.allocate(4L * count)), peer(world), 0);
        receive.start();
      }
      world.barrier();
      world.send(Data.of(ByteBuffer.allocateDirect(4 * count)), peer(world), 0);
      assertRefused(ErrorClass.BUFFER, "await" + FREED, () -> receive.await());
      assertRefused(ErrorClass.BUFFER, "start" + FREED, () -> receive.start());
    }
  }
}

package dev.weft.tests.dialect;

import static dev.weft.tests.dialect.Samples.peer;

import dev.weft.tests.ranks.Garbage;
import dev.weft.tests.ranks.Scenario;
import mpi.Intracomm;
import mpi.MPI;

/** Blocking calls make no garbage but the status. For two ranks. */
record Allocation(Intracomm world) {
  @Scenario
  void arrays() {
    check(new long[1]);
  }

  @Scenario
  void directBuffers() {
    check(MPI.newLongBuffer(1));
  }

  private void check(Object buffer) {
    Garbage.assertNoneButStatuses(
        world.getRank(),
        () -> world.send(buffer, 1, MPI.LONG, peer(), 0),
        () -> world.recv(buffer, 1, MPI.LONG, peer(), 0),
        () -> {
          world.barrier();
          world.allReduce(buffer, 1, MPI.LONG, MPI.SUM);
        });
  }
}

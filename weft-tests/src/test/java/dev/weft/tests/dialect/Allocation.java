package dev.weft.tests.dialect;

import static dev.weft.tests.dialect.Samples.peer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Garbage;
import dev.weft.tests.ranks.Scenario;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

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

  /** Whatever the last use of a request's insides was, the next must not see it. */
  @Scenario
  void requestsCostOnlyThemselves() {
    int[] none = new int[1];
    Request cancelled = world.iRecv(none, 1, MPI.INT, peer(), 9);
    cancelled.cancel();
    assertThat(cancelled.waitStatus().isCancelled()).isTrue();
    assertThat(world.iSend(none, 1, MPI.INT, MPI.PROC_NULL, 0).waitStatus().isCancelled())
        .isFalse();
    assertThat(world.sendInit(none, 1, MPI.INT, peer(), 9).waitStatus().getTag())
        .isEqualTo(MPI.ANY_TAG);

    long[] sent = new long[1];
    long[] received = new long[1];
    Garbage.compileSystemCalls();
    long bytes =
        Garbage.bytesARound(
            () -> {
              sent[0]++;
              Request receive = world.iRecv(received, 1, MPI.LONG, peer(), 0);
              world.iSend(sent, 1, MPI.LONG, peer(), 0).waitFor();
              receive.waitFor();
              if (received[0] != sent[0]) {
                throw new AssertionError("got " + received[0] + " for " + sent[0]);
              }
            });
    assertThat(bytes).as("bytes for two requests").isLessThanOrEqualTo(100);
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

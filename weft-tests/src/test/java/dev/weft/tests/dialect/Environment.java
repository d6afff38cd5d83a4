package dev.weft.tests.dialect;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** What a rank can ask about itself and its handles. For two ranks. */
record Environment(Intracomm world) {
  @Scenario
  void theJob() {
    assertThat(System.getenv())
        .containsEntry("OMPI_COMM_WORLD_RANK", Integer.toString(world.getRank()))
        .containsEntry("OMPI_COMM_WORLD_SIZE", "2");
    assertThat(MPI.COMM_SELF.getSize()).isOne();
    assertThat(MPI.queryThread()).isEqualTo(MPI.THREAD_MULTIPLE);
    assertThat(MPI.isThreadMain()).isTrue();
    assertThat(CompletableFuture.supplyAsync(MPI::isThreadMain, Thread::startVirtualThread).join())
        .isFalse();
    assertThat(MPI.getProcessorName()).isNotBlank();
    assertThat(MPI.getLibVersion()).startsWith("Weft ");
    assertThat(List.of(MPI.getVersion().getVersion(), MPI.getVersion().getSubVersion()))
        .containsExactly(3, 1);
    assertThat(MPI.INT.getName()).isEqualTo("MPI_INT");
    assertThat(List.of(MPI.INT.isNull(), MPI.DATATYPE_NULL.isNull())).containsExactly(false, true);
  }

  @Scenario
  void theClockCountsSeconds() throws InterruptedException {
    double before = MPI.wtime();
    Thread.sleep(20);
    assertThat(MPI.wtime() - before).isBetween(0.02 - MPI.wtick(), 19.0);
  }

  @Scenario
  void oneBufferCanBeAttached() {
    byte[] buffer = new byte[10];
    MPI.attachBuffer(buffer);
    assertRefused(
        MPI.ERR_BUFFER,
        "attachBuffer finds a buffer of 10 bytes attached already: detach it first",
        () -> MPI.attachBuffer(buffer));
    assertThat(MPI.detachBuffer()).isSameAs(buffer);
    assertThat(MPI.detachBuffer()).isNull();
  }

  @Scenario
  void anUndefinedColourGivesANullCommunicator() {
    Intracomm part = world.split(world.getRank() == 0 ? MPI.UNDEFINED : 3, 0);
    assertThat(part.isNull()).isEqualTo(world.getRank() == 0);
    if (!part.isNull()) {
      assertThat(part.clone().getSize()).isOne();
      assertThat(part.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    }
  }

  @Scenario
  void aProgramMayMakeExceptionsOfItsOwn() {
    MPIException plain = new MPIException("lost");
    assertThat(plain)
        .hasMessage("lost")
        .extracting(MPIException::getErrorClass)
        .isEqualTo(MPI.ERR_OTHER);
    assertThat(new MPIException(plain)).hasCause(plain);
  }
}

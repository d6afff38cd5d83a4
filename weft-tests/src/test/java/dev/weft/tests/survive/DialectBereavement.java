package dev.weft.tests.survive;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import mpi.Intracomm;
import mpi.MPI;

/** Rank 0 of four dies and the rest recover. Then another dies, and the rest only finalize. */
final class DialectBereavement {
  private DialectBereavement() {}

  public static void main(String[] args) {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    world.setErrhandler(MPI.ERRORS_RETURN);
    int rank = world.getRank();
    if (rank == 0) {
      Fate.die();
    }
    int[] cell = {1};
    assertRefused(
        MPI.ERR_PROC_FAILED,
        "recv cannot finish, because rank 0 has died",
        () -> world.recv(cell, 1, MPI.INT, MPI.ANY_SOURCE, 0));
    assertRefused(
        MPI.ERR_PROC_FAILED, "agree cannot finish, because rank 0 has died", () -> world.agree(1));
    assertThat(world.getFailed().getSize()).isOne();
    assertThat(world.ackFailed().getSize()).isOne();
    assertThat(world.agree(rank | 8)).isEqualTo(8);
    if (rank == 1) {
      world.revoke();
    }
    assertRefused(
        MPI.ERR_REVOKED,
        "recv cannot finish, because rank 1 has revoked 'world'",
        () -> world.recv(cell, 1, MPI.INT, 1, 0));
    assertThat(world.isRevoked()).isTrue();

    Intracomm rest = world.shrink();
    assertThat(rest.getRank()).isEqualTo(rank - 1);
    assertThat(rest.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    rest.allReduce(cell, 1, MPI.INT, MPI.SUM);
    rest.agree(0);
    if (rank == 1) {
      System.exit(0);
    }
    world.setErrhandler(MPI.ERRORS_ARE_FATAL);
    MPI.Finalize();
    System.out.println("finalized after " + cell[0]);
  }
}

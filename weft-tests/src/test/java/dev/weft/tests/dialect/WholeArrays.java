package dev.weft.tests.dialect;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Status;

/** Calls in which Open MPI's bindings lose or spoil the contents of an array. For two ranks. */
record WholeArrays(Intracomm world) {
  @Scenario
  void aShortMessageLeavesTheRestAlone() {
    int[] received = {1, 2, 3};
    Status status =
        world.sendRecv(
            new int[] {9}, 1, MPI.INT, Samples.peer(), 0, received, 3, MPI.INT, Samples.peer(), 0);
    assertThat(received).containsExactly(9, 2, 3);
    Samples.assertStatus(status, Samples.peer(), 0, 1);
  }

  @Scenario
  void scatterFillsAnArrayOver64KiB() {
    int[] block = new int[Samples.LARGE];
    world.scatter(
        IntStream.range(0, 2 * block.length).toArray(),
        block.length,
        MPI.INT,
        block,
        block.length,
        MPI.INT,
        0);
    assertThat(block)
        .isEqualTo(
            IntStream.range(0, block.length)
                .map(i -> i + world.getRank() * block.length)
                .toArray());
  }

  @Scenario
  void gathervTakesAHugeBlockAndAnEmptyOne() {
    int[] values = IntStream.range(0, 200_000).toArray();
    int[] counts = {values.length, 0};
    for (int root = 0; root < 2; root++) {
      int[] all = new int[values.length];
      world.gatherv(
          values,
          counts[world.getRank()],
          MPI.INT,
          all,
          counts,
          new int[] {0, values.length},
          MPI.INT,
          root);
      assertThat(all).isEqualTo(world.getRank() == root ? values : new int[values.length]);
    }
  }

  @Scenario
  void aNonBlockingCollectiveTakesArrays() {
    int[] sum = new int[1];
    assertThat(
            world
                .iAllReduce(new int[] {world.getRank() + 1}, sum, 1, MPI.INT, MPI.SUM)
                .waitStatus()
                .getError())
        .isEqualTo(MPI.SUCCESS);
    assertThat(sum).containsExactly(3);
  }

  @Scenario
  void twoRootsAreFoundOutByTheNextBcast() {
    Comm copy = world.dup();
    int[] value = {-1};
    copy.bcast(value, 1, MPI.INT, copy.getRank());
    if (copy.getRank() == 0) {
      copy.bcast(new int[] {10}, 1, MPI.INT, 0);
    } else {
      assertRefused(
          MPI.ERR_NOT_SAME,
          "bcast finds that the ranks disagreed about an earlier collective, which was bcast with root 0 at rank 0 of 'dup of world'",
          () -> copy.bcast(value, 1, MPI.INT, 0));
    }
  }
}

package dev.weft.tests.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Group;
import mpi.MPI;
import mpi.Status;

/** Data and assertions that the scenarios share. */
final class Samples {
  /** More ints than are ever sent without a receive. */
  static final int LARGE = 50_000;

  private Samples() {}

  static IntBuffer ints(int... values) {
    return MPI.newIntBuffer(values.length).put(0, values);
  }

  /** The other of two ranks. */
  static int peer() {
    return 1 - MPI.COMM_WORLD.getRank();
  }

  /** The ranks in the world of a group's members. */
  static int[] members(Group group) {
    return Group.translateRanks(
        group, IntStream.range(0, group.getSize()).toArray(), MPI.COMM_WORLD.getGroup());
  }

  static void assertStatus(Status status, int source, int tag, int count) {
    assertThat(
            List.of(
                status.getSource(),
                status.getTag(),
                status.getCount(MPI.INT),
                status.getElements(MPI.INT),
                status.getError()))
        .containsExactly(source, tag, count, count, MPI.SUCCESS);
  }
}

package dev.weft.tests.api;

import static dev.weft.mpi.Communicator.ANY_SOURCE;
import static dev.weft.mpi.Communicator.NO_RANK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Op;
import dev.weft.tests.ranks.Scenario;

/** The calls that take and return single values. For three ranks. */
record Scalars(Communicator world) {
  private static final long BIG = 1L << 40;

  @Scenario
  void sendAndReceive() {
    int next = (world.rank() + 1) % 3;
    world.send(-7, next, 0);
    world.send(BIG, next, 0);
    world.send(0.5, next, 0);
    assertThat(world.recvInt(ANY_SOURCE, 0)).isEqualTo(-7);
    assertThat(world.recvLong(ANY_SOURCE, 0)).isEqualTo(BIG);
    assertThat(world.recvDouble(ANY_SOURCE, 0)).isEqualTo(0.5);
    assertThat(world.recvInt(NO_RANK, 0)).isZero();
    assertThat(world.recvLong(NO_RANK, 0)).isZero();
    assertThat(world.recvDouble(NO_RANK, 0)).isZero();
  }

  @Scenario
  void collectives() {
    int rank = world.rank();
    assertThat(world.bcast(rank, 2)).isEqualTo(2);
    assertThat(world.bcast(rank * BIG, 1)).isEqualTo(BIG);
    assertThat(world.bcast(rank + 0.5, 0)).isEqualTo(0.5);
    assertThat(world.allReduce(rank + 2, Op.PRODUCT)).isEqualTo(24);
    assertThat(world.allReduce(rank * BIG, Op.SUM)).isEqualTo(3 * BIG);
    assertThat(world.allReduce(rank == 1 ? Double.NaN : 0, Op.MIN)).isNaN();
    assertThat(world.allReduce(rank == 1, Op.OR)).isTrue();
    assertThat(world.allReduce(rank == 1, Op.AND)).isFalse();
    assertThat(world.allGather(rank)).containsExactly(0, 1, 2);
    assertThat(world.allGather(rank * BIG)).containsExactly(0, BIG, 2 * BIG);
    assertThat(world.allGather(rank / 2.0)).containsExactly(0, 0.5, 1);
  }

  @Scenario
  void names() {
    try (Communicator alone = world.split(world.rank())) {
      assertThat(alone).hasToString("rank 0 of 1 in split " + world.rank() + " of world");
    }
    world.close();
    assertThat(world.allReduce(1, Op.SUM)).isEqualTo(3);
    assertThat(Op.PRODUCT).hasToString("PRODUCT");
    assertThat(Datatype.LONG).hasToString("long");
  }
}

package dev.weft.tests.api;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Attribute;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Grid;
import dev.weft.mpi.Group;
import dev.weft.mpi.Intercommunicator;
import dev.weft.mpi.Neighborhood;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.tests.ranks.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Groups, grids, graphs, intercommunicators and attributes. For six ranks. */
record Arrangements(Communicator world) {
  @Scenario
  void groupsAndTheirCommunicators() {
    Group all = world.group();
    Group some = all.include(4, 1, 3);
    Group even = all.exclude(1, 3, 5);
    assertThat(List.of(some.union(even), some.intersection(even), some.difference(even)))
        .containsExactly(all.include(4, 1, 3, 0, 2), all.include(4), all.include(1, 3));
    assertThat(List.of(some.translate(0, even), some.translate(1, even)))
        .containsExactly(OptionalInt.of(2), OptionalInt.empty());
    Optional<Communicator> part = world.subset(some);
    assertThat(part.isPresent()).isEqualTo(some.rank().isPresent());
    part.ifPresent(
        ranks -> {
          assertThat(ranks.allGather(world.rank())).containsExactly(4, 1, 3);
          assertThat(world.subset(some, 5).orElseThrow().allGather(world.rank()))
              .containsExactly(4, 1, 3);
        });
    assertThat(world.splitByHost().group())
        .isEqualTo(world.rank() % 3 == 0 ? all.include(0, 3) : all.exclude(0, 3));
  }

  @Scenario
  void aGrid() {
    int rank = world.rank();
    Grid grid = world.grid(new int[2], new boolean[] {true, false}).dup();
    assertThat(grid.extents()).containsExactly(3, 2);
    assertThat(grid.coordinates()).containsExactly(rank / 2, rank % 2);
    assertThat(
            List.of(
                grid.isPeriodic(0), grid.rankAt(-1, 1), grid.neighbor(0, 1), grid.neighbor(1, 2)))
        .containsExactly(true, 5, (rank + 2) % 6, Communicator.NO_RANK);
    assertThat(grid.along(0).allGather(rank)).containsExactly(rank % 2, rank % 2 + 2, rank % 2 + 4);
    assertRefused(
        ErrorClass.DIMENSIONS,
        "grid cannot make a grid of 6 ranks from the extents [4, 0]",
        () -> world.grid(4, 0));
    assertRefused(
        ErrorClass.ARGUMENT,
        "grid needs a flag for each of 1 extents, but was given 2",
        () -> world.grid(new int[1], new boolean[2]));
    assertRefused(
        ErrorClass.DIMENSIONS,
        "neighbor was given dimension 2, but the grid has 2, from 0",
        () -> grid.neighbor(2, 1));
  }

  @Scenario
  void aGraphFindsEachRanksSources() {
    Neighborhood graph = world.graph(IntStream.range(0, world.rank()).toArray()).dup();
    int[] higher = IntStream.range(world.rank() + 1, 6).toArray();
    assertThat(graph.sources()).isEqualTo(higher);
    assertThat(graph.destinations()).hasSize(world.rank());
    int[] received = new int[higher.length];
    graph.neighborAllGather(Data.of(new int[] {world.rank()}), Data.of(received));
    assertThat(received).isEqualTo(higher);
  }

  @Scenario
  void anIntercommunicatorSplitsAndMerges() {
    int rank = world.rank();
    boolean first = rank < 2;
    Intercommunicator both = world.split(first ? 0 : 1).bridge(0, world, first ? 2 : 0, 0).dup();
    assertThat(both.remoteGroup())
        .isEqualTo(first ? world.group().exclude(0, 1) : world.group().include(0, 1));
    assertThat(both.allReduce(rank, Op.SUM)).isEqualTo(first ? 14 : 1);
    assertThat(
            both.bcast(rank, first ? 1 : rank == 3 ? Intercommunicator.ROOT : Communicator.NO_RANK))
        .isEqualTo(first ? 3 : rank);
    assertThat(both.split(rank % 3, 0).map(part -> part.allReduce(rank, Op.SUM)))
        .isEqualTo(rank % 3 == 2 ? Optional.empty() : Optional.of((rank + 3) % 6));
    var either = first ? both : world;
    assertThat(either.size()).isEqualTo(first ? 2 : 6);
    assertThat(both.merge(first).allGather(rank)).containsExactly(2, 3, 4, 5, 0, 1);
    assertRefused(
        ErrorClass.GROUP,
        "bridge needs two groups that have no process in common",
        () -> world.bridge(0, world, 0, 0));
  }

  @Scenario
  void theGroupsOfAnAllGatherMayGiveDifferentTypes() {
    int rank = world.rank();
    Intercommunicator both = world.split(rank < 2 ? 0 : 1).bridge(0, world, rank < 2 ? 2 : 0, 0);
    if (rank < 2) {
      double[] theirs = new double[4];
      both.allGather(Data.of(new int[] {rank}), Data.of(theirs));
      assertThat(theirs).containsExactly(2, 3, 4, 5);
    } else {
      int[] theirs = new int[2];
      both.allGather(Data.of(new double[] {rank}), Data.of(theirs));
      assertThat(theirs).containsExactly(0, 1);
    }
  }

  @Scenario
  void attributesFollowADupOnlyIfTheySaySo() {
    Attribute<String> own = Attribute.create();
    Attribute<Integer> depth = Attribute.create(it -> it + 1);
    Communicator parent = world.dup();
    parent.setAttribute(own, "here");
    parent.setAttribute(depth, 1);
    Communicator child = parent.dup();
    assertThat(List.of(parent.attribute(own), child.attribute(own), child.attribute(depth)))
        .containsExactly(Optional.of("here"), Optional.empty(), Optional.of(2));
    Attribute<String> dropped = Attribute.create(it -> it.isEmpty() ? it : null);
    parent.setAttribute(dropped, "here");
    assertThat(parent.dup().dup().attribute(dropped)).isEmpty();
    child.setName("solver");
    child.close();
    assertRefused(
        ErrorClass.COMMUNICATOR,
        "barrier uses the communicator 'solver', which has been closed",
        () -> child.barrier());
  }

  /** No rank makes a call while it waits, so the background thread must pass the data on. */
  @Scenario
  void aCollectiveGoesOnWhileItsRankDoesOtherThings() {
    int[] value = {world.rank()};
    Request bcast = world.async().bcast(Data.of(value), 0);
    bcast.toFuture().join();
    assertThat(value).containsExactly(0);
  }

  @Scenario
  void requestsThatDisagreeFail() {
    try (Communicator pair = world.split(world.rank() / 2)) {
      Request request =
          pair.async().allReduce(Data.of(new int[1]), pair.rank() == 0 ? Op.SUM : Op.MAX);
      assertThatThrownBy(request::await)
          .hasMessageContainingAll("allReduce with SUM", "allReduce with MAX");
    }
  }
}

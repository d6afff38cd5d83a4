package dev.weft.tests.dialect;

import static dev.weft.tests.dialect.Samples.members;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.util.List;
import java.util.stream.IntStream;
import mpi.CartComm;
import mpi.CartParms;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.Intracomm;
import mpi.MPI;
import mpi.ShiftParms;

/** Grids and graphs. For six ranks. */
record Topologies(Intracomm world) {
  @Scenario
  void aGridKnowsItsShape() {
    int rank = world.getRank();
    CartComm grid =
        world.createCart(new int[] {2, 3}, new boolean[] {false, true}, /* reorder= */ false);
    CartParms shape = grid.getTopo();
    assertThat(List.of(grid.getTopology(), world.getTopology()))
        .containsExactly(MPI.CART, MPI.UNDEFINED);
    assertThat(
            List.of(
                shape.getDimCount(),
                shape.getDim(0),
                shape.getDim(1),
                shape.getCoord(0),
                shape.getCoord(1)))
        .containsExactly(2, 2, 3, rank / 3, rank % 3);
    assertThat(List.of(shape.getPeriod(0), shape.getPeriod(1))).containsExactly(false, true);
    assertThat(grid.getCoords(5)).containsExactly(1, 2);
    assertThat(grid.getRank(new int[] {1, -2})).isEqualTo(4);
    ShiftParms down = grid.shift(0, 1);
    assertThat(List.of(down.getRankSource(), down.getRankDest()))
        .isEqualTo(rank < 3 ? List.of(MPI.PROC_NULL, rank + 3) : List.of(rank - 3, MPI.PROC_NULL));
    assertThat(grid.shift(1, 4).getRankDest()).isEqualTo(rank / 3 * 3 + (rank + 1) % 3);
    CartComm column = grid.sub(new boolean[] {true, false});
    assertThat(members(column.getGroup())).containsExactly(rank % 3, rank % 3 + 3);
    assertThat(column.getTopo().getCoord(0)).isEqualTo(rank / 3);
    assertThat(grid.map(new int[] {2, 2}, new boolean[2]))
        .isEqualTo(rank < 4 ? rank : MPI.UNDEFINED);
    assertThat(world.createCart(new int[] {5}, new boolean[1], /* reorder= */ false).isNull())
        .isEqualTo(rank == 5);
  }

  /** Where both neighbours are one rank, what is sent upwards must still arrive from below. */
  @Scenario
  void neighborsOnShortRings() {
    CartComm grid =
        world.createCart(
            new int[] {2, 1, 3}, new boolean[] {true, true, false}, /* reorder= */ false);
    int[] received = {-1, -1, -1, -1, -1, -1};
    grid.neighborAllToAll(
        IntStream.range(0, 6).map(i -> 10 * grid.getRank() + i).toArray(),
        1,
        MPI.INT,
        received,
        1,
        MPI.INT);
    for (int i = 0; i < 6; i++) {
      int neighbor = grid.shift(i / 2, i % 2 == 0 ? -1 : 1).getRankDest();
      assertThat(received[i]).isEqualTo(neighbor == MPI.PROC_NULL ? -1 : 10 * neighbor + (i ^ 1));
    }
  }

  @Scenario
  void extentsAreBalanced() {
    int[] extents = {0, 3, 0, 0};
    CartComm.createDims(3 * 72, extents);
    assertThat(extents).containsExactly(6, 3, 4, 3);
    assertRefused(
        MPI.ERR_DIMS,
        "createDims cannot make a grid of 7 ranks from the extents [0, 3]",
        () -> CartComm.createDims(7, new int[] {0, 3}));
  }

  @Scenario
  void aWholeGraph() {
    GraphComm graph =
        world.createGraph(new int[] {2, 3, 4}, new int[] {1, 2, 0, 0}, /* reorder= */ false);
    assertThat(graph.isNull()).isEqualTo(world.getRank() > 2);
    if (!graph.isNull()) {
      GraphParms shape = graph.getDims();
      assertThat(
              List.of(
                  graph.getTopology(),
                  shape.getIndexCount(),
                  shape.getIndex(1),
                  shape.getEdgeCount(),
                  shape.getEdge(1)))
          .containsExactly(MPI.GRAPH, 3, 3, 4, 2);
      assertThat(graph.getNeighbors(0)).containsExactly(1, 2);
      assertThat(graph.map(new int[] {1, 2}, new int[] {1, 0}))
          .isEqualTo(graph.getRank() < 2 ? graph.getRank() : MPI.UNDEFINED);
      int[] received = new int[graph.getRank() == 0 ? 2 : 1];
      graph.neighborAllGather(new int[] {graph.getRank()}, 1, MPI.INT, received, 1, MPI.INT);
      assertThat(received).isEqualTo(graph.getNeighbors(graph.getRank()));
      assertRefused(
          MPI.ERR_TOPOLOGY,
          "getDistGraphNeighbors needs a distributed graph, but 'graph of world' is not one",
          () -> graph.getDistGraphNeighbors());
    }
  }

  @Scenario
  void aRingIsTheSameWhoeverNamesItsEdges() {
    int rank = world.getRank();
    int[] previous = {(rank + 5) % 6};
    int[] next = {(rank + 1) % 6};
    int[] all = IntStream.range(0, rank == 3 ? 6 : 0).toArray();
    int[] ones = IntStream.of(all).map(_ -> 1).toArray();
    int[] successors = IntStream.of(all).map(i -> (i + 1) % 6).toArray();
    for (GraphComm ring :
        List.of(
            world.createDistGraph(all, ones, successors, all, MPI.INFO_NULL, /* reorder= */ false),
            world.createDistGraphAdjacent(
                previous, previous, next, new int[] {rank}, MPI.INFO_NULL, /* reorder= */ false))) {
      DistGraphNeighbors edges = ring.getDistGraphNeighbors();
      assertThat(
              List.of(
                  ring.getTopology(),
                  edges.getInDegree(),
                  edges.getOutDegree(),
                  edges.getSource(0),
                  edges.getSourceWeight(0),
                  edges.getDestination(0),
                  edges.getDestinationWeight(0)))
          .containsExactly(MPI.DIST_GRAPH, 1, 1, previous[0], previous[0], next[0], rank);
      assertThat(edges.isWeighted()).isTrue();
    }
    DistGraphNeighbors plain =
        world
            .createDistGraph(all, ones, successors, MPI.INFO_NULL, /* reorder= */ false)
            .getDistGraphNeighbors();
    assertThat(List.of(plain.isWeighted(), plain.getSource(0))).containsExactly(false, previous[0]);
  }

  @Scenario
  void badTopologies() {
    assertRefused(
        MPI.ERR_DIMS,
        "createCart was given a grid of [7], but world has a size of 6",
        () -> world.createCart(new int[] {7}, new boolean[1], /* reorder= */ false));
    assertRefused(
        MPI.ERR_RANK,
        "createGraph was given node 2, but the graph has 2, from 0",
        () -> world.createGraph(new int[] {1, 1}, new int[] {2}, /* reorder= */ false));
    assertRefused(
        MPI.ERR_ARG,
        "createDistGraph was given a degree of 2 at index 0, where 1 destinations are left",
        () ->
            world.createDistGraph(
                new int[1], new int[] {2}, new int[1], MPI.INFO_NULL, /* reorder= */ false));
    assertRefused(
        MPI.ERR_TOPOLOGY,
        "neighborAllGather needs a communicator with neighbours, but 'world' has no topology",
        () -> world.neighborAllGather(null, 0, MPI.INT, null, 0, MPI.INT));
  }
}

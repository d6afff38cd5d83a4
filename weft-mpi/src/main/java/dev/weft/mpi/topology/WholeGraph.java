package dev.weft.mpi.topology;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Topology;
import dev.weft.mpi.error.Errors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A graph that every rank knows all of. A rank sends to its neighbours, and hears from them. */
public final class WholeGraph implements Topology {
  /** For each node, how many edges it and the nodes before it have. */
  private final int[] ends;

  private final int[] edges;
  private final int[] own;

  private WholeGraph(int[] ends, int[] edges, int rank) {
    this.ends = ends;
    this.edges = edges;
    own = rank < ends.length ? neighborsOf(rank) : new int[0];
  }

  /** Collective. The ranks that are not nodes get null. */
  public static @Nullable Context create(Context parent, int[] ends, int[] edges) {
    WholeGraph graph =
        new WholeGraph(
            ends.clone(), Arrays.copyOf(edges, check(parent, ends, edges)), parent.rank());
    return Derivation.split(
        parent,
        Kind.GRAPH,
        "graph",
        parent.rank() < ends.length ? 0 : Derivation.NO_COLOR,
        0,
        graph);
  }

  /** Checks that a graph fits a communicator, and returns how many edges it has. */
  public static int check(Context parent, int[] ends, int[] edges) {
    parent.checkInter(false);
    Errors errors = parent.local().errors();
    if (ends.length > parent.size()) {
      throw errors.of(
          ErrorClass.ARGUMENT,
          "was given a graph of "
              + ends.length
              + " nodes, but "
              + parent.name()
              + " has a size of "
              + parent.size());
    }
    int count = 0;
    for (int end : ends) {
      if (end < count || end > edges.length) {
        throw errors.of(
            ErrorClass.ARGUMENT,
            "needs indexes that rise from 0 to at most "
                + edges.length
                + ", but was given "
                + end
                + " after "
                + count);
      }
      count = end;
    }
    for (int i = 0; i < count; i++) {
      checkNode(edges[i], ends.length);
    }
    return count;
  }

  public int[] ends() {
    return ends.clone();
  }

  public int[] edges() {
    return edges.clone();
  }

  public int[] neighborsOf(int rank) {
    checkNode(rank, ends.length);
    return Arrays.copyOfRange(edges, rank == 0 ? 0 : ends[rank - 1], ends[rank]);
  }

  @Override
  public int[] sources() {
    return own;
  }

  @Override
  public int[] destinations() {
    return own;
  }

  private static void checkNode(int node, int nodes) {
    if (node < 0 || node >= nodes) {
      throw Errors.outsideSession()
          .of(
              ErrorClass.RANK,
              "was given node " + node + ", but the graph has " + nodes + ", from 0");
    }
  }
}

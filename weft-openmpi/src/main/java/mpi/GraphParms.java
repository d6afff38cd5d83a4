package mpi;

/** A graph, as it was given to {@link Intracomm#createGraph}. */
public final class GraphParms {
  private final int[] index;
  private final int[] edges;

  GraphParms(int[] index, int[] edges) {
    this.index = index;
    this.edges = edges;
  }

  /** The number of nodes. */
  public int getIndexCount() {
    return index.length;
  }

  /** The number of edges of the nodes 0 to {@code i} together. */
  public int getIndex(int i) {
    return index[i];
  }

  /** The number of edges. */
  public int getEdgeCount() {
    return edges.length;
  }

  /** The node to which an edge leads. */
  public int getEdge(int i) {
    return edges[i];
  }
}

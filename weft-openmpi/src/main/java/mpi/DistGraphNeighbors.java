package mpi;

import dev.weft.mpi.topology.DistributedGraph;

/** A rank's edges in a distributed graph. */
public final class DistGraphNeighbors {
  private final DistributedGraph graph;

  DistGraphNeighbors(DistributedGraph graph) {
    this.graph = graph;
  }

  /** The number of edges that come to this rank. */
  public int getInDegree() {
    return graph.incoming().size();
  }

  /** The number of edges that leave this rank. */
  public int getOutDegree() {
    return graph.outgoing().size();
  }

  /** Whether the graph was made with weights. */
  public boolean isWeighted() {
    return graph.isWeighted();
  }

  /** The rank at the start of an incoming edge. */
  public int getSource(int i) {
    return graph.incoming().get(i).source();
  }

  /** The weight of an incoming edge. */
  public int getSourceWeight(int i) {
    return graph.incoming().get(i).weight();
  }

  /** The rank at the end of an outgoing edge. */
  public int getDestination(int i) {
    return graph.outgoing().get(i).destination();
  }

  /** The weight of an outgoing edge. */
  public int getDestinationWeight(int i) {
    return graph.outgoing().get(i).weight();
  }
}

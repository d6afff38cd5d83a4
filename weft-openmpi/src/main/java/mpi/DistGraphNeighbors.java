package mpi;

import dev.weft.mpi.topology.DistributedGraph;

/** A rank's edges in a distributed graph. */
public final class DistGraphNeighbors {
  private final DistributedGraph graph;

  DistGraphNeighbors(DistributedGraph graph) {
    this.graph = graph;
  }

  public int getInDegree() {
    return graph.incoming().size();
  }

  public int getOutDegree() {
    return graph.outgoing().size();
  }

  public boolean isWeighted() {
    return graph.isWeighted();
  }

  public int getSource(int i) {
    return graph.incoming().get(i).source();
  }

  public int getSourceWeight(int i) {
    return graph.incoming().get(i).weight();
  }

  public int getDestination(int i) {
    return graph.outgoing().get(i).destination();
  }

  public int getDestinationWeight(int i) {
    return graph.outgoing().get(i).weight();
  }
}

package mpi;

/** A graph, as {@link Intracomm#Create_graph} takes it. */
public class GraphParms {
  /** For each node, where its neighbours end in {@link #edges}. */
  public int[] index = {};

  /** The neighbours of all nodes, one node after another. */
  public int[] edges = {};

  /** A graph without nodes. */
  public GraphParms() {}
}

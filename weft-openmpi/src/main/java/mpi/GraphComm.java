package mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.DistributedGraph;
import dev.weft.mpi.topology.WholeGraph;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks are the nodes of a graph. */
@Face
public final class GraphComm extends Intracomm {
  GraphComm(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  @Override
  public GraphComm clone() {
    return dup();
  }

  @Override
  public GraphComm dup() throws MPIException {
    return duplicate(GraphComm::new);
  }

  @Override
  public GraphComm dupWithInfo(@Nullable Info info) throws MPIException {
    return duplicate(GraphComm::new, Info.hints(info));
  }

  @Override
  public GraphComm iDup() throws MPIException {
    return startDuplicate(GraphComm::new);
  }

  /** The whole graph, as it was given to {@link Intracomm#createGraph}. */
  public GraphParms getDims() throws MPIException {
    return new GraphParms(graph().ends(), graph().edges());
  }

  /** The neighbours of a rank. */
  public int[] getNeighbors(int rank) throws MPIException {
    return handler.guard(() -> graph().neighborsOf(rank));
  }

  /** This rank's edges in a distributed graph. */
  public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
    return new DistGraphNeighbors(topology(DistributedGraph.class, "a distributed graph"));
  }

  /** This rank's number in such a graph, or {@code MPI.UNDEFINED} if that has no node for it. */
  public int map(int[] index, int[] edges) throws MPIException {
    handler.guard(
        () ->
            WholeGraph.check(
                context(), handler.required(index, "indexes"), handler.required(edges, "edges")));
    return getRank() < index.length ? getRank() : MPI.UNDEFINED;
  }

  private WholeGraph graph() {
    return topology(WholeGraph.class, "a graph from createGraph");
  }
}

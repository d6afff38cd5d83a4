package mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.WholeGraph;
import java.util.Objects;

/** A communicator whose ranks are the nodes of a graph. */
@Face
public class Graphcomm extends Intracomm {
  static final int TOPOLOGY = 1;

  Graphcomm(Context context) {
    super(context);
  }

  @Override
  Comm around(Context copy) {
    return new Graphcomm(copy);
  }

  /** Always {@link MPI#GRAPH}. */
  @Override
  public int Topo_test() throws MPIException {
    return TOPOLOGY;
  }

  /** The whole graph. */
  public GraphParms Get() throws MPIException {
    GraphParms parms = new GraphParms();
    parms.index = graph().ends();
    parms.edges = graph().edges();
    return parms;
  }

  /** The neighbours of a rank. */
  public int[] Neighbours(int rank) throws MPIException {
    return MpjJob.guard(() -> graph().neighborsOf(rank));
  }

  /** The rank that this process would have in such a graph, or {@link MPI#UNDEFINED}. */
  public int Map(int[] index, int[] edges) throws MPIException {
    MpjJob.required(index, "indexes");
    MpjJob.required(edges, "edges");
    MpjJob.guard(() -> WholeGraph.check(context(), index, edges));
    return Rank() < index.length ? Rank() : MpjCodes.UNDEFINED;
  }

  private WholeGraph graph() {
    return (WholeGraph) Objects.requireNonNull(context().topology());
  }
}

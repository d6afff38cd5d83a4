package mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.Cartesian;
import dev.weft.mpi.topology.DistributedGraph;
import dev.weft.mpi.topology.WholeGraph;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A communicator within one group of ranks. */
@Face
public class Intracomm extends Comm {
  Intracomm(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  @Override
  public Intracomm clone() {
    return dup();
  }

  @Override
  public Intracomm dup() throws MPIException {
    return duplicate(Intracomm::new);
  }

  @Override
  public Intracomm dupWithInfo(@Nullable Info info) throws MPIException {
    return duplicate(Intracomm::new, Info.hints(info));
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return startDuplicate(Intracomm::new);
  }

  /** A rank whose colour is {@code MPI.UNDEFINED} gets a communicator that is null. */
  public final Intracomm split(int colour, int key) throws MPIException {
    return derive(
        Intracomm::new,
        parent -> {
          if (colour != MPI.UNDEFINED) {
            Derivation.checkColor(parent, colour);
          }
          return Derivation.split(
              parent, colour == MPI.UNDEFINED ? Derivation.NO_COLOR : colour, key);
        });
  }

  /** With {@link #TYPE_SHARED}, the ranks of each host. */
  public final Intracomm splitType(int splitType, int key, @Nullable Info info)
      throws MPIException {
    if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
      throw handler.raise(
          MPI.ERR_ARG, "needs Comm.TYPE_SHARED or MPI.UNDEFINED, but was given " + splitType);
    }
    return derive(
        Intracomm::new, parent -> Derivation.splitByHost(parent, splitType == TYPE_SHARED, key));
  }

  /** A rank that is not in the group gets a communicator that is null. */
  public final Intracomm create(Group group) throws MPIException {
    return derive(Intracomm::new, parent -> Derivation.create(parent, Group.members(group)));
  }

  /** Like {@link #create}, but only the group's members need call it. */
  public final Intracomm createGroup(Group group, int tag) throws MPIException {
    return derive(
        Intracomm::new, parent -> Derivation.createAlone(parent, Group.members(group), tag));
  }

  // Topologies. No rank is ever renumbered, whatever reorder says.

  public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    return derive(
        CartComm::new,
        parent ->
            Cartesian.create(
                parent, handler.required(dims, "extents"), handler.required(periods, "flags")));
  }

  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    return derive(
        GraphComm::new,
        parent ->
            WholeGraph.create(
                parent, handler.required(index, "indexes"), handler.required(edges, "edges")));
  }

  public final GraphComm createDistGraph(
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights,
      @Nullable Info info,
      boolean reorder)
      throws MPIException {
    return derive(
        GraphComm::new,
        parent ->
            DistributedGraph.ofAnyEdges(
                parent,
                new Edges(handler).fanningOut(sources, degrees, destinations, weights),
                weights != null));
  }

  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder)
      throws MPIException {
    return createDistGraph(sources, degrees, destinations, null, info, reorder);
  }

  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destWeights,
      @Nullable Info info,
      boolean reorder)
      throws MPIException {
    Edges edges = new Edges(handler);
    return derive(
        GraphComm::new,
        parent ->
            DistributedGraph.ofOwnEdges(
                parent,
                edges.into(parent.rank(), sources, sourceWeights),
                edges.outOf(parent.rank(), destinations, destWeights),
                sourceWeights != null || destWeights != null));
  }

  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, @Nullable Info info, boolean reorder) throws MPIException {
    return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
  }

  public final void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.scan(begin(), sendbuf, recvbuf, count, type, op, /* exclusive= */ false);
  }

  /** In place. */
  public final void scan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.scan(begin(), buf, count, type, op, /* exclusive= */ false);
  }

  public final Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) sendbuf, recvbuf, count, type, op);
  }

  public final Request iScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings
            .scan(beginRequest(), sendbuf, recvbuf, count, type, op, /* exclusive= */ false)
            .request());
  }

  public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) buf, count, type, op);
  }

  public final Request iScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings.scan(beginRequest(), buf, count, type, op, /* exclusive= */ false).request());
  }

  /** Rank 0's result is left as it was. */
  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.scan(begin(), sendbuf, recvbuf, count, type, op, /* exclusive= */ true);
  }

  /** In place. */
  public final void exScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.scan(begin(), buf, count, type, op, /* exclusive= */ true);
  }

  public final Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) sendbuf, recvbuf, count, type, op);
  }

  public final Request iExScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings
            .scan(beginRequest(), sendbuf, recvbuf, count, type, op, /* exclusive= */ true)
            .request());
  }

  public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) buf, count, type, op);
  }

  public final Request iExScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings.scan(beginRequest(), buf, count, type, op, /* exclusive= */ true).request());
  }
}

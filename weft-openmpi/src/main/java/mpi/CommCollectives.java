package mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.error.Face;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's blocking collectives. Displacements are in elements, unless a method says not.
 */
@Face
abstract class CommCollectives extends CommMessages {
  final Bindings bindings = new Bindings(this);

  CommCollectives(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  public void barrier() throws MPIException {
    bindings.barrier(begin());
  }

  public void bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
    bindings.bcast(begin(), buf, count, type, root);
  }

  public void gather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    bindings.gather(begin(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** In place: the root's block is in its slot, and the others send from index 0. */
  public void gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
    bindings.gather(begin(), buf, count, type, root);
  }

  public void gatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    bindings.gatherv(
        begin(), sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype, root);
  }

  /** In place, for the root, whose block is in its slot. */
  public void gatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
      throws MPIException {
    bindings.gatherv(begin(), recvbuf, recvcounts, rdispls, recvtype, root);
  }

  /** For the ranks other than the root. */
  public void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    bindings.gatherv(begin(), sendbuf, sendcount, sendtype, root);
  }

  public void scatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    bindings.scatter(begin(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** In place: the root's block stays in its slot, and the others receive at index 0. */
  public void scatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    bindings.scatter(begin(), buf, count, type, root);
  }

  public void scatterv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    bindings.scatterv(
        begin(), sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** In place, for the root, whose block stays in its slot. */
  public void scatterv(
      @Nullable Object sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
      throws MPIException {
    bindings.scatterv(begin(), sendbuf, sendcounts, sdispls, sendtype, root);
  }

  /** For the ranks other than the root. */
  public void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    bindings.scatterv(begin(), recvbuf, recvcount, recvtype, root);
  }

  public void allGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    bindings.allGather(begin(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** In place: each rank's block is in its slot. */
  public void allGather(@Nullable Object recvbuf, int recvcount, Datatype recvtype)
      throws MPIException {
    bindings.allGather(begin(), recvbuf, recvcount, recvtype);
  }

  public void allGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    bindings.allGatherv(
        begin(), sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  /** In place: each rank's block is in its slot. */
  public void allGatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
      throws MPIException {
    bindings.allGatherv(begin(), recvbuf, recvcounts, rdispls, recvtype);
  }

  public void allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    bindings.allToAll(begin(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public void allToAllv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    bindings.allToAllv(
        begin(), sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  /** The displacements are in bytes. */
  public void allToAllw(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    bindings.allToAllw(
        begin(), sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes);
  }

  public void neighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    bindings.neighborAllGather(begin(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public void neighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    bindings.neighborAllGatherv(
        begin(), sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public void neighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    bindings.neighborAllToAll(begin(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public void neighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    bindings.neighborAllToAllv(
        begin(), sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public void reduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    bindings.reduce(begin(), sendbuf, recvbuf, count, type, op, root);
  }

  /** In place: the root's buffer is overwritten, and the others only send. */
  public void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    bindings.reduce(begin(), buf, count, type, op, root);
  }

  public void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.allReduce(begin(), sendbuf, recvbuf, count, type, op);
  }

  /** In place. */
  public void allReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
    bindings.allReduce(begin(), buf, count, type, op);
  }

  public void reduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] counts, Datatype type, Op op)
      throws MPIException {
    bindings.reduceScatter(begin(), sendbuf, recvbuf, counts, type, op);
  }

  /** In place: the result goes to index 0. */
  public void reduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    bindings.reduceScatter(begin(), buf, counts, type, op);
  }

  public void reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.reduceScatterBlock(begin(), sendbuf, recvbuf, count, type, op);
  }

  /** In place: the result goes to index 0. */
  public void reduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    bindings.reduceScatterBlock(begin(), buf, count, type, op);
  }
}

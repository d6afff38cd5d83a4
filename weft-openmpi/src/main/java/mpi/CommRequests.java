package mpi;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.error.Face;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A communicator's non-blocking collectives. Each takes what its blocking twin does. */
@Face
abstract class CommRequests extends CommCollectives {
  CommRequests(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  public Request iBarrier() throws MPIException {
    return started(bindings.barrier(beginRequest()).request());
  }

  public Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return iBcast((Object) buf, count, type, root);
  }

  public Request iBcast(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return started(bindings.bcast(beginRequest(), buf, count, type, root).request());
  }

  public Request iGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iGather((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  public Request iGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return started(
        bindings
            .gather(
                beginRequest(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root)
            .request());
  }

  public Request iGather(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return iGather((Object) buf, count, type, root);
  }

  public Request iGather(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return started(bindings.gather(beginRequest(), buf, count, type, root).request());
  }

  public Request iGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iGatherv(
        (Object) sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype, root);
  }

  public Request iGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    return started(
        bindings
            .gatherv(
                beginRequest(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                rdispls,
                recvtype,
                root)
            .request());
  }

  public Request iGatherv(
      @Nullable Buffer recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
      throws MPIException {
    return iGatherv((Object) recvbuf, recvcounts, rdispls, recvtype, root);
  }

  public Request iGatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
      throws MPIException {
    return started(
        bindings.gatherv(beginRequest(), recvbuf, recvcounts, rdispls, recvtype, root).request());
  }

  public Request iGatherv(@Nullable Buffer sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    return iGatherv((Object) sendbuf, sendcount, sendtype, root);
  }

  public Request iGatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    return started(bindings.gatherv(beginRequest(), sendbuf, sendcount, sendtype, root).request());
  }

  public Request iScatter(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iScatter((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  public Request iScatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return started(
        bindings
            .scatter(
                beginRequest(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root)
            .request());
  }

  public Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return iScatter((Object) buf, count, type, root);
  }

  public Request iScatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return started(bindings.scatter(beginRequest(), buf, count, type, root).request());
  }

  public Request iScatterv(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iScatterv(
        (Object) sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcount, recvtype, root);
  }

  public Request iScatterv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return started(
        bindings
            .scatterv(
                beginRequest(),
                sendbuf,
                sendcounts,
                sdispls,
                sendtype,
                recvbuf,
                recvcount,
                recvtype,
                root)
            .request());
  }

  public Request iScatterv(
      @Nullable Buffer sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
      throws MPIException {
    return iScatterv((Object) sendbuf, sendcounts, sdispls, sendtype, root);
  }

  public Request iScatterv(
      @Nullable Object sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
      throws MPIException {
    return started(
        bindings.scatterv(beginRequest(), sendbuf, sendcounts, sdispls, sendtype, root).request());
  }

  public Request iScatterv(@Nullable Buffer recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    return iScatterv((Object) recvbuf, recvcount, recvtype, root);
  }

  public Request iScatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    return started(bindings.scatterv(beginRequest(), recvbuf, recvcount, recvtype, root).request());
  }

  public Request iAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return iAllGather((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public Request iAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return started(
        bindings
            .allGather(beginRequest(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype)
            .request());
  }

  public Request iAllGather(@Nullable Buffer recvbuf, int recvcount, Datatype recvtype)
      throws MPIException {
    return iAllGather((Object) recvbuf, recvcount, recvtype);
  }

  public Request iAllGather(@Nullable Object recvbuf, int recvcount, Datatype recvtype)
      throws MPIException {
    return started(bindings.allGather(beginRequest(), recvbuf, recvcount, recvtype).request());
  }

  public Request iAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return iAllGatherv(
        (Object) sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return started(
        bindings
            .allGatherv(
                beginRequest(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                rdispls,
                recvtype)
            .request());
  }

  public Request iAllGatherv(
      @Nullable Buffer recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
      throws MPIException {
    return iAllGatherv((Object) recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iAllGatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
      throws MPIException {
    return started(
        bindings.allGatherv(beginRequest(), recvbuf, recvcounts, rdispls, recvtype).request());
  }

  public Request iAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return iAllToAll((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public Request iAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return started(
        bindings
            .allToAll(beginRequest(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype)
            .request());
  }

  public Request iAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return iAllToAllv(
        (Object) sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return started(
        bindings
            .allToAllv(
                beginRequest(),
                sendbuf,
                sendcounts,
                sdispls,
                sendtype,
                recvbuf,
                recvcounts,
                rdispls,
                recvtype)
            .request());
  }

  public Request iAllToAllw(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    return iAllToAllw(
        (Object) sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes);
  }

  public Request iAllToAllw(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    return started(
        bindings
            .allToAllw(
                beginRequest(),
                sendbuf,
                sendcounts,
                sdispls,
                sendtypes,
                recvbuf,
                recvcounts,
                rdispls,
                recvtypes)
            .request());
  }

  public Request iNeighborAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return iNeighborAllGather((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public Request iNeighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return started(
        bindings
            .neighborAllGather(
                beginRequest(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype)
            .request());
  }

  public Request iNeighborAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return iNeighborAllGatherv(
        (Object) sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iNeighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return started(
        bindings
            .neighborAllGatherv(
                beginRequest(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                rdispls,
                recvtype)
            .request());
  }

  public Request iNeighborAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return iNeighborAllToAll((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public Request iNeighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return started(
        bindings
            .neighborAllToAll(
                beginRequest(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype)
            .request());
  }

  public Request iNeighborAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return iNeighborAllToAllv(
        (Object) sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iNeighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return started(
        bindings
            .neighborAllToAllv(
                beginRequest(),
                sendbuf,
                sendcounts,
                sdispls,
                sendtype,
                recvbuf,
                recvcounts,
                rdispls,
                recvtype)
            .request());
  }

  public Request iReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return iReduce((Object) sendbuf, recvbuf, count, type, op, root);
  }

  public Request iReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return started(
        bindings.reduce(beginRequest(), sendbuf, recvbuf, count, type, op, root).request());
  }

  public Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return iReduce((Object) buf, count, type, op, root);
  }

  public Request iReduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return started(bindings.reduce(beginRequest(), buf, count, type, op, root).request());
  }

  public Request iAllReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iAllReduce((Object) sendbuf, recvbuf, count, type, op);
  }

  public Request iAllReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return started(bindings.allReduce(beginRequest(), sendbuf, recvbuf, count, type, op).request());
  }

  public Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iAllReduce((Object) buf, count, type, op);
  }

  public Request iAllReduce(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return started(bindings.allReduce(beginRequest(), buf, count, type, op).request());
  }

  public Request iReduceScatter(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return iReduceScatter((Object) sendbuf, recvbuf, counts, type, op);
  }

  public Request iReduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings.reduceScatter(beginRequest(), sendbuf, recvbuf, counts, type, op).request());
  }

  public Request iReduceScatter(@Nullable Buffer buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return iReduceScatter((Object) buf, counts, type, op);
  }

  public Request iReduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return started(bindings.reduceScatter(beginRequest(), buf, counts, type, op).request());
  }

  public Request iReduceScatterBlock(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iReduceScatterBlock((Object) sendbuf, recvbuf, count, type, op);
  }

  public Request iReduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return started(
        bindings.reduceScatterBlock(beginRequest(), sendbuf, recvbuf, count, type, op).request());
  }

  public Request iReduceScatterBlock(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iReduceScatterBlock((Object) buf, count, type, op);
  }

  public Request iReduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return started(bindings.reduceScatterBlock(beginRequest(), buf, count, type, op).request());
  }

  final Call beginRequest() {
    try {
      return context().beginRequest(/* persistent= */ false);
    } catch (MpiException failure) {
      throw handle(failure);
    }
  }
}

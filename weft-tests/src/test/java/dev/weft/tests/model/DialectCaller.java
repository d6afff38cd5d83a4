package dev.weft.tests.model;

import java.util.List;
import mpi.Comm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.Request;

/** The calls of the dialect. */
record DialectCaller(Comm comm) implements Caller {
  record Of(Intracomm world) implements RandomCollectives.Makers {
    @Override
    public Caller group(List<Integer> processes) {
      return new DialectCaller(split(processes));
    }

    @Override
    public Caller between(List<Integer> own, List<Integer> remote) {
      return new DialectCaller(world.createIntercomm(split(own), 0, remote.getFirst(), 7));
    }

    @Override
    public Caller graph(int[] sources, int[] destinations) {
      return new DialectCaller(
          world.createDistGraphAdjacent(
              sources, destinations, MPI.INFO_NULL, /* reorder= */ false));
    }

    private Intracomm split(List<Integer> processes) {
      return world.split(processes.getFirst(), processes.indexOf(world.getRank()));
    }
  }

  @Override
  public boolean offers(Case c) {
    boolean hasNoFormInPlace =
        c.collective() == Collective.BCAST || c.collective().name().startsWith("ALL_TO_ALL");
    return c.mode() != Case.Mode.PERSISTENT && !(c.inPlace() && hasNoFormInPlace);
  }

  @Override
  public Runnable start(Case c, int root, Side in, Side out) {
    Op op = c.reduction().inDialect();
    Side side = in == null || (out != null && in.counts.length == 0) ? out : in;
    if (c.mode() == Case.Mode.REQUEST) {
      return (c.inPlace() ? requestInPlace(c, root, side, op) : request(c, root, in, out, side, op))
          ::waitFor;
    }
    if (c.inPlace()) {
      callInPlace(c, root, side, op);
    } else {
      call(c, root, in, out, side, op);
    }
    return () -> {};
  }

  private void call(Case c, int root, Side in, Side out, Side side, Op op) {
    switch (c.collective()) {
      case BCAST -> comm.bcast(side.given(), side.count(), side.type(), root);
      case GATHER ->
          comm.gather(
              in.given(), in.count(), in.type(), out.given(), out.count(), out.type(), root);
      case GATHER_V ->
          comm.gatherv(
              in.given(),
              in.count(),
              in.type(),
              out.given(),
              out.counts,
              out.displacements(),
              out.type(),
              root);
      case SCATTER ->
          comm.scatter(
              in.given(), in.count(), in.type(), out.given(), out.count(), out.type(), root);
      case SCATTER_V ->
          comm.scatterv(
              in.given(),
              in.counts,
              in.displacements(),
              in.type(),
              out.given(),
              out.count(),
              out.type(),
              root);
      case ALL_GATHER ->
          comm.allGather(in.given(), in.count(), in.type(), out.given(), out.count(), out.type());
      case ALL_GATHER_V ->
          comm.allGatherv(
              in.given(),
              in.count(),
              in.type(),
              out.given(),
              out.counts,
              out.displacements(),
              out.type());
      case ALL_TO_ALL ->
          comm.allToAll(in.given(), in.count(), in.type(), out.given(), out.count(), out.type());
      case ALL_TO_ALL_V ->
          comm.allToAllv(
              in.given(),
              in.counts,
              in.displacements(),
              in.type(),
              out.given(),
              out.counts,
              out.displacements(),
              out.type());
      case ALL_TO_ALL_W ->
          comm.allToAllw(
              in.given(),
              in.counts,
              in.byteOffsets(),
              in.types(),
              out.given(),
              out.counts,
              out.byteOffsets(),
              out.types());
      case REDUCE -> comm.reduce(in.given(), out.given(), side.count(), side.type(), op, root);
      case ALL_REDUCE -> comm.allReduce(in.given(), out.given(), side.count(), side.type(), op);
      case REDUCE_SCATTER ->
          comm.reduceScatterBlock(in.given(), out.given(), side.count(), side.type(), op);
      case REDUCE_SCATTER_V ->
          comm.reduceScatter(in.given(), out.given(), side.counts, side.type(), op);
      case SCAN -> ((Intracomm) comm).scan(in.given(), out.given(), side.count(), side.type(), op);
      case EXCLUSIVE_SCAN ->
          ((Intracomm) comm).exScan(in.given(), out.given(), side.count(), side.type(), op);
      case NEIGHBOR_ALL_GATHER ->
          comm.neighborAllGather(
              in.given(), in.count(), in.type(), out.given(), out.count(), out.type());
      case NEIGHBOR_ALL_GATHER_V ->
          comm.neighborAllGatherv(
              in.given(),
              in.count(),
              in.type(),
              out.given(),
              out.counts,
              out.displacements(),
              out.type());
      case NEIGHBOR_ALL_TO_ALL ->
          comm.neighborAllToAll(
              in.given(), in.count(), in.type(), out.given(), out.count(), out.type());
      case NEIGHBOR_ALL_TO_ALL_V ->
          comm.neighborAllToAllv(
              in.given(),
              in.counts,
              in.displacements(),
              in.type(),
              out.given(),
              out.counts,
              out.displacements(),
              out.type());
    }
  }

  private void callInPlace(Case c, int root, Side side, Op op) {
    switch (c.collective()) {
      case GATHER -> comm.gather(side.given(), side.count(), side.type(), root);
      case GATHER_V -> {
        if (root == comm.getRank()) {
          comm.gatherv(side.given(), side.counts, side.displacements(), side.type(), root);
        } else {
          comm.gatherv(side.given(), side.count(), side.type(), root);
        }
      }
      case SCATTER -> comm.scatter(side.given(), side.count(), side.type(), root);
      case SCATTER_V -> {
        if (root == comm.getRank()) {
          comm.scatterv(side.given(), side.counts, side.displacements(), side.type(), root);
        } else {
          comm.scatterv(side.given(), side.count(), side.type(), root);
        }
      }
      case ALL_GATHER -> comm.allGather(side.given(), side.count(), side.type());
      case ALL_GATHER_V ->
          comm.allGatherv(side.given(), side.counts, side.displacements(), side.type());
      case REDUCE -> comm.reduce(side.given(), side.count(), side.type(), op, root);
      case ALL_REDUCE -> comm.allReduce(side.given(), side.count(), side.type(), op);
      case REDUCE_SCATTER -> comm.reduceScatterBlock(side.given(), side.count(), side.type(), op);
      case REDUCE_SCATTER_V -> comm.reduceScatter(side.given(), side.counts, side.type(), op);
      case SCAN -> ((Intracomm) comm).scan(side.given(), side.count(), side.type(), op);
      case EXCLUSIVE_SCAN -> ((Intracomm) comm).exScan(side.given(), side.count(), side.type(), op);
      default -> throw new IllegalArgumentException(c.toString());
    }
  }

  private Request request(Case c, int root, Side in, Side out, Side side, Op op) {
    return switch (c.collective()) {
      case BCAST -> comm.iBcast(side.buffer(), side.count(), side.type(), root);
      case GATHER ->
          comm.iGather(
              in.buffer(), in.count(), in.type(), out.buffer(), out.count(), out.type(), root);
      case GATHER_V ->
          comm.iGatherv(
              in.buffer(),
              in.count(),
              in.type(),
              out.buffer(),
              out.counts,
              out.displacements(),
              out.type(),
              root);
      case SCATTER ->
          comm.iScatter(
              in.buffer(), in.count(), in.type(), out.buffer(), out.count(), out.type(), root);
      case SCATTER_V ->
          comm.iScatterv(
              in.buffer(),
              in.counts,
              in.displacements(),
              in.type(),
              out.buffer(),
              out.count(),
              out.type(),
              root);
      case ALL_GATHER ->
          comm.iAllGather(
              in.buffer(), in.count(), in.type(), out.buffer(), out.count(), out.type());
      case ALL_GATHER_V ->
          comm.iAllGatherv(
              in.buffer(),
              in.count(),
              in.type(),
              out.buffer(),
              out.counts,
              out.displacements(),
              out.type());
      case ALL_TO_ALL ->
          comm.iAllToAll(in.buffer(), in.count(), in.type(), out.buffer(), out.count(), out.type());
      case ALL_TO_ALL_V ->
          comm.iAllToAllv(
              in.buffer(),
              in.counts,
              in.displacements(),
              in.type(),
              out.buffer(),
              out.counts,
              out.displacements(),
              out.type());
      case ALL_TO_ALL_W ->
          comm.iAllToAllw(
              in.buffer(),
              in.counts,
              in.byteOffsets(),
              in.types(),
              out.buffer(),
              out.counts,
              out.byteOffsets(),
              out.types());
      case REDUCE -> comm.iReduce(in.buffer(), out.buffer(), side.count(), side.type(), op, root);
      case ALL_REDUCE -> comm.iAllReduce(in.buffer(), out.buffer(), side.count(), side.type(), op);
      case REDUCE_SCATTER ->
          comm.iReduceScatterBlock(in.buffer(), out.buffer(), side.count(), side.type(), op);
      case REDUCE_SCATTER_V ->
          comm.iReduceScatter(in.buffer(), out.buffer(), side.counts, side.type(), op);
      case SCAN ->
          ((Intracomm) comm).iScan(in.buffer(), out.buffer(), side.count(), side.type(), op);
      case EXCLUSIVE_SCAN ->
          ((Intracomm) comm).iExScan(in.buffer(), out.buffer(), side.count(), side.type(), op);
      case NEIGHBOR_ALL_GATHER ->
          comm.iNeighborAllGather(
              in.buffer(), in.count(), in.type(), out.buffer(), out.count(), out.type());
      case NEIGHBOR_ALL_GATHER_V ->
          comm.iNeighborAllGatherv(
              in.buffer(),
              in.count(),
              in.type(),
              out.buffer(),
              out.counts,
              out.displacements(),
              out.type());
      case NEIGHBOR_ALL_TO_ALL ->
          comm.iNeighborAllToAll(
              in.buffer(), in.count(), in.type(), out.buffer(), out.count(), out.type());
      case NEIGHBOR_ALL_TO_ALL_V ->
          comm.iNeighborAllToAllv(
              in.buffer(),
              in.counts,
              in.displacements(),
              in.type(),
              out.buffer(),
              out.counts,
              out.displacements(),
              out.type());
    };
  }

  private Request requestInPlace(Case c, int root, Side side, Op op) {
    return switch (c.collective()) {
      case GATHER -> comm.iGather(side.buffer(), side.count(), side.type(), root);
      case GATHER_V ->
          root == comm.getRank()
              ? comm.iGatherv(side.buffer(), side.counts, side.displacements(), side.type(), root)
              : comm.iGatherv(side.buffer(), side.count(), side.type(), root);
      case SCATTER -> comm.iScatter(side.buffer(), side.count(), side.type(), root);
      case SCATTER_V ->
          root == comm.getRank()
              ? comm.iScatterv(side.buffer(), side.counts, side.displacements(), side.type(), root)
              : comm.iScatterv(side.buffer(), side.count(), side.type(), root);
      case ALL_GATHER -> comm.iAllGather(side.buffer(), side.count(), side.type());
      case ALL_GATHER_V ->
          comm.iAllGatherv(side.buffer(), side.counts, side.displacements(), side.type());
      case REDUCE -> comm.iReduce(side.buffer(), side.count(), side.type(), op, root);
      case ALL_REDUCE -> comm.iAllReduce(side.buffer(), side.count(), side.type(), op);
      case REDUCE_SCATTER -> comm.iReduceScatterBlock(side.buffer(), side.count(), side.type(), op);
      case REDUCE_SCATTER_V -> comm.iReduceScatter(side.buffer(), side.counts, side.type(), op);
      case SCAN -> ((Intracomm) comm).iScan(side.buffer(), side.count(), side.type(), op);
      case EXCLUSIVE_SCAN ->
          ((Intracomm) comm).iExScan(side.buffer(), side.count(), side.type(), op);
      default -> throw new IllegalArgumentException(c.toString());
    };
  }
}

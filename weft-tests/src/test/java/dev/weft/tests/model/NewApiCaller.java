package dev.weft.tests.model;

import dev.weft.mpi.CollectiveRequests;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Intercommunicator;
import dev.weft.mpi.NeighborRequests;
import dev.weft.mpi.Neighborhood;
import dev.weft.mpi.Op;
import dev.weft.mpi.PersistentRequest;
import dev.weft.mpi.Request;
import java.util.List;

/** The calls of the new API, on a communicator or else an intercommunicator. */
record NewApiCaller(Communicator comm, Intercommunicator inter) implements Caller {
  record Of(Communicator world) implements RandomCollectives.Makers {
    @Override
    public Caller group(List<Integer> processes) {
      return new NewApiCaller(split(processes), null);
    }

    @Override
    public Caller between(List<Integer> own, List<Integer> remote) {
      Communicator group = split(own);
      return new NewApiCaller(group, group.bridge(0, world, remote.getFirst(), 7));
    }

    @Override
    public Caller graph(int[] sources, int[] destinations) {
      return new NewApiCaller(world.graph(sources, destinations), null);
    }

    private Communicator split(List<Integer> processes) {
      return world.split(processes.getFirst(), processes.indexOf(world.rank()));
    }
  }

  @Override
  public boolean offers(Case c) {
    return !c.inPlace()
        || switch (c.collective()) {
          case GATHER,
              GATHER_V,
              SCATTER,
              SCATTER_V,
              ALL_GATHER,
              ALL_GATHER_V,
              ALL_TO_ALL,
              REDUCE,
              ALL_REDUCE,
              SCAN,
              EXCLUSIVE_SCAN ->
              true;
          default -> false;
        };
  }

  @Override
  public Runnable start(Case c, int root, Side in, Side out) {
    if (c.mode() == Case.Mode.BLOCKING) {
      if (inter != null) {
        callBetween(c, root, in, out);
      } else if (c.inPlace()) {
        callInPlace(c, root, in == null ? out : in);
      } else {
        call(c, root, in, out);
      }
      return () -> {};
    }
    if (c.mode() == Case.Mode.REQUEST) {
      return request(inter == null ? comm.async() : inter.async(), c, root, in, out)::await;
    }
    PersistentRequest request =
        request(inter == null ? comm.persistent() : inter.persistent(), c, root, in, out);
    if (!c.inPlace()) {
      // Only the second run's results are left to be seen.
      byte[] untouched = out.memory.values();
      request.start();
      request.await();
      out.memory.set(untouched);
    }
    request.start();
    return request::await;
  }

  private void call(Case c, int root, Side in, Side out) {
    Op op = c.reduction().inNewApi();
    boolean isRoot = root == comm.rank();
    switch (c.collective()) {
      case BCAST -> comm.bcast((isRoot ? in : out).all(), root);
      case GATHER -> comm.gather(in.all(), out.all(), root);
      case GATHER_V -> comm.gatherv(in.all(), out.blocks(), root);
      case SCATTER -> comm.scatter(in.all(), out.all(), root);
      case SCATTER_V -> comm.scatterv(in.blocks(), out.all(), root);
      case ALL_GATHER -> comm.allGather(in.all(), out.all());
      case ALL_GATHER_V -> comm.allGatherv(in.all(), out.blocks());
      case ALL_TO_ALL -> comm.allToAll(in.all(), out.all());
      case ALL_TO_ALL_V, ALL_TO_ALL_W -> comm.allToAllv(in.blocks(), out.blocks());
      case REDUCE -> comm.reduce(in.all(), out.all(), op, root);
      case ALL_REDUCE -> comm.allReduce(in.all(), out.all(), op);
      case REDUCE_SCATTER -> comm.reduceScatter(in.all(), out.all(), op);
      case REDUCE_SCATTER_V -> comm.reduceScatterv(in.blocks(), out.all(), op);
      case SCAN -> comm.scan(in.all(), out.all(), op);
      case EXCLUSIVE_SCAN -> comm.exclusiveScan(in.all(), out.all(), op);
      case NEIGHBOR_ALL_GATHER -> ((Neighborhood) comm).neighborAllGather(in.all(), out.all());
      case NEIGHBOR_ALL_GATHER_V ->
          ((Neighborhood) comm).neighborAllGatherv(in.all(), out.blocks());
      case NEIGHBOR_ALL_TO_ALL -> ((Neighborhood) comm).neighborAllToAll(in.all(), out.all());
      case NEIGHBOR_ALL_TO_ALL_V ->
          ((Neighborhood) comm).neighborAllToAllv(in.blocks(), out.blocks());
    }
  }

  private void callBetween(Case c, int root, Side in, Side out) {
    Op op = c.reduction().inNewApi();
    boolean isRoot = root == Intercommunicator.ROOT;
    switch (c.collective()) {
      case BCAST -> inter.bcast((isRoot ? in : out).all(), root);
      case GATHER -> inter.gather(in.all(), out.all(), root);
      case GATHER_V -> inter.gatherv(in.all(), out.blocks(), root);
      case SCATTER -> inter.scatter(in.all(), out.all(), root);
      case SCATTER_V -> inter.scatterv(in.blocks(), out.all(), root);
      case ALL_GATHER -> inter.allGather(in.all(), out.all());
      case ALL_GATHER_V -> inter.allGatherv(in.all(), out.blocks());
      case ALL_TO_ALL -> inter.allToAll(in.all(), out.all());
      case ALL_TO_ALL_V, ALL_TO_ALL_W -> inter.allToAllv(in.blocks(), out.blocks());
      case REDUCE -> inter.reduce(in.all(), out.all(), op, root);
      case ALL_REDUCE -> inter.allReduce(in.all(), out.all(), op);
      case REDUCE_SCATTER -> inter.reduceScatter(in.all(), out.all(), op);
      case REDUCE_SCATTER_V -> inter.reduceScatterv(in.blocks(), out.all(), op);
      default -> throw new IllegalArgumentException(c.toString());
    }
  }

  private void callInPlace(Case c, int root, Side side) {
    Op op = c.reduction().inNewApi();
    boolean isRoot = root == comm.rank();
    Data all = side.all();
    Data own = side.counts.length > comm.rank() ? side.blocks().get(comm.rank()) : null;
    switch (c.collective()) {
      case GATHER -> comm.gather(isRoot ? own : all, all, root);
      case GATHER_V -> comm.gatherv(isRoot ? own : all, side.blocks(), root);
      case SCATTER -> comm.scatter(all, isRoot ? own : all, root);
      case SCATTER_V -> comm.scatterv(side.blocks(), isRoot ? own : all, root);
      case ALL_GATHER -> comm.allGather(all);
      case ALL_GATHER_V -> comm.allGatherv(own, side.blocks());
      case ALL_TO_ALL -> comm.allToAll(all, all);
      case REDUCE -> comm.reduce(all, op, root);
      case ALL_REDUCE -> comm.allReduce(all, op);
      case SCAN -> comm.scan(all, all, op);
      case EXCLUSIVE_SCAN -> comm.exclusiveScan(all, all, op);
      default -> throw new IllegalArgumentException(c.toString());
    }
  }

  private <R extends Request> R request(
      CollectiveRequests<R> calls, Case c, int root, Side in, Side out) {
    if (c.inPlace()) {
      return requestInPlace(calls, c, root, in == null ? out : in);
    }
    Op op = c.reduction().inNewApi();
    boolean isRoot = root == (inter == null ? comm.rank() : Intercommunicator.ROOT);
    return switch (c.collective()) {
      case BCAST -> calls.bcast((isRoot ? in : out).all(), root);
      case GATHER -> calls.gather(in.all(), out.all(), root);
      case GATHER_V -> calls.gatherv(in.all(), out.blocks(), root);
      case SCATTER -> calls.scatter(in.all(), out.all(), root);
      case SCATTER_V -> calls.scatterv(in.blocks(), out.all(), root);
      case ALL_GATHER -> calls.allGather(in.all(), out.all());
      case ALL_GATHER_V -> calls.allGatherv(in.all(), out.blocks());
      case ALL_TO_ALL -> calls.allToAll(in.all(), out.all());
      case ALL_TO_ALL_V, ALL_TO_ALL_W -> calls.allToAllv(in.blocks(), out.blocks());
      case REDUCE -> calls.reduce(in.all(), out.all(), op, root);
      case ALL_REDUCE -> calls.allReduce(in.all(), out.all(), op);
      case REDUCE_SCATTER -> calls.reduceScatter(in.all(), out.all(), op);
      case REDUCE_SCATTER_V -> calls.reduceScatterv(in.blocks(), out.all(), op);
      case SCAN -> calls.scan(in.all(), out.all(), op);
      case EXCLUSIVE_SCAN -> calls.exclusiveScan(in.all(), out.all(), op);
      case NEIGHBOR_ALL_GATHER ->
          ((NeighborRequests<R>) calls).neighborAllGather(in.all(), out.all());
      case NEIGHBOR_ALL_GATHER_V ->
          ((NeighborRequests<R>) calls).neighborAllGatherv(in.all(), out.blocks());
      case NEIGHBOR_ALL_TO_ALL ->
          ((NeighborRequests<R>) calls).neighborAllToAll(in.all(), out.all());
      case NEIGHBOR_ALL_TO_ALL_V ->
          ((NeighborRequests<R>) calls).neighborAllToAllv(in.blocks(), out.blocks());
    };
  }

  private <R extends Request> R requestInPlace(
      CollectiveRequests<R> calls, Case c, int root, Side side) {
    Op op = c.reduction().inNewApi();
    boolean isRoot = root == comm.rank();
    Data all = side.all();
    Data own = side.counts.length > comm.rank() ? side.blocks().get(comm.rank()) : null;
    return switch (c.collective()) {
      case GATHER -> calls.gather(isRoot ? own : all, all, root);
      case GATHER_V -> calls.gatherv(isRoot ? own : all, side.blocks(), root);
      case SCATTER -> calls.scatter(all, isRoot ? own : all, root);
      case SCATTER_V -> calls.scatterv(side.blocks(), isRoot ? own : all, root);
      case ALL_GATHER -> calls.allGather(all);
      case ALL_GATHER_V -> calls.allGatherv(own, side.blocks());
      case ALL_TO_ALL -> calls.allToAll(all, all);
      case REDUCE -> calls.reduce(all, op, root);
      case ALL_REDUCE -> calls.allReduce(all, op);
      case SCAN -> calls.scan(all, all, op);
      case EXCLUSIVE_SCAN -> calls.exclusiveScan(all, all, op);
      default -> throw new IllegalArgumentException(c.toString());
    };
  }
}

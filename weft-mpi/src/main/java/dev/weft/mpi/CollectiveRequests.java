package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Transfer;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's collectives, each giving a request. They count among the collectives that every
 * rank must make in the same order, and match only those made in the same form. Any number may be
 * under way, and they make progress while the program computes. None can be cancelled.
 *
 * {@snippet :
 * Request sum = world.async().allReduce(Data.of(residual), Op.SUM);
 * relaxTheInterior();
 * sum.await();
 * }
 *
 * @param <R> the kind of request
 */
public sealed class CollectiveRequests<R extends Request> permits NeighborRequests {
  private final Context context;
  final Bindings bindings;
  private final boolean persistent;
  private final Function<Transfer, R> requests;

  CollectiveRequests(
      AbstractCommunicator ranks, boolean persistent, Function<Transfer, R> requests) {
    context = ranks.context;
    bindings = ranks.bindings;
    this.persistent = persistent;
    this.requests = requests;
  }

  CollectiveRequests(CollectiveRequests<R> same) {
    context = same.context;
    bindings = same.bindings;
    persistent = same.persistent;
    requests = same.requests;
  }

  /** As {@link Communicator#barrier()}. */
  public R barrier() {
    return request(bindings.barrier(begin()));
  }

  /** As {@link Communicator#bcast(Data, int)}. */
  public R bcast(@Nullable Data data, int root) {
    return request(bindings.bcast(begin(), data, root));
  }

  /** As {@link Communicator#reduce(Data, Data, Op, int)}. */
  public R reduce(@Nullable Data data, @Nullable Data result, Op op, int root) {
    return request(bindings.reduce(begin(), data, result, op, root));
  }

  /** As {@link Communicator#reduce(Data, Op, int)}. */
  public R reduce(@Nullable Data data, Op op, int root) {
    return request(bindings.reduce(begin(), data, op, root));
  }

  /** As {@link Communicator#allReduce(Data, Data, Op)}. */
  public R allReduce(Data data, Data result, Op op) {
    return request(bindings.allReduce(begin(), data, result, op));
  }

  /** As {@link Communicator#allReduce(Data, Op)}. */
  public R allReduce(Data data, Op op) {
    return request(bindings.allReduce(begin(), data, op));
  }

  /** As {@link Communicator#reduceScatter(Data, Data, Op)}. */
  public R reduceScatter(Data data, Data result, Op op) {
    return request(bindings.reduceScatter(begin(), data, result, op));
  }

  /** As {@link Communicator#reduceScatterv(List, Data, Op)}. */
  public R reduceScatterv(List<Data> blocks, Data result, Op op) {
    return request(bindings.reduceScatterv(begin(), blocks, result, op));
  }

  /** As {@link Communicator#gather(Data, Data, int)}. */
  public R gather(@Nullable Data block, @Nullable Data all, int root) {
    return request(bindings.gather(begin(), block, all, root));
  }

  /** As {@link Communicator#gatherv(Data, List, int)}. */
  public R gatherv(@Nullable Data block, @Nullable List<Data> blocks, int root) {
    return request(bindings.gatherv(begin(), block, blocks, root));
  }

  /** As {@link Communicator#scatter(Data, Data, int)}. */
  public R scatter(@Nullable Data all, @Nullable Data block, int root) {
    return request(bindings.scatter(begin(), all, block, root));
  }

  /** As {@link Communicator#scatterv(List, Data, int)}. */
  public R scatterv(@Nullable List<Data> blocks, @Nullable Data block, int root) {
    return request(bindings.scatterv(begin(), blocks, block, root));
  }

  /** As {@link Communicator#allGather(Data, Data)}. */
  public R allGather(Data block, Data all) {
    return request(bindings.allGather(begin(), block, all));
  }

  /** As {@link Communicator#allGather(Data)}. */
  public R allGather(Data all) {
    return request(bindings.allGather(begin(), all));
  }

  /** As {@link Communicator#allGatherv(Data, List)}. */
  public R allGatherv(Data block, List<Data> blocks) {
    return request(bindings.allGatherv(begin(), block, blocks));
  }

  /** As {@link Communicator#allToAll(Data, Data)}. */
  public R allToAll(Data sent, Data received) {
    return request(bindings.allToAll(begin(), sent, received));
  }

  /** As {@link Communicator#allToAllv(List, List)}. */
  public R allToAllv(List<Data> sent, List<Data> received) {
    return request(bindings.allToAllv(begin(), sent, received));
  }

  /** As {@link Communicator#scan(Data, Data, Op)}. */
  public R scan(Data data, Data result, Op op) {
    return request(bindings.scan(begin(), data, result, op, /* exclusive= */ false));
  }

  /** As {@link Communicator#exclusiveScan(Data, Data, Op)}. */
  public R exclusiveScan(Data data, Data result, Op op) {
    return request(bindings.scan(begin(), data, result, op, /* exclusive= */ true));
  }

  final Call begin() {
    return context.beginRequest(persistent);
  }

  final R request(Call prepared) {
    return requests.apply(prepared.request());
  }
}

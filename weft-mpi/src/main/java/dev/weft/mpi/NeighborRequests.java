package dev.weft.mpi;

import java.util.List;

/**
 * The collectives of a {@link Neighborhood}, each giving a request.
 *
 * @param <R> the kind of request
 */
public final class NeighborRequests<R extends Request> extends CollectiveRequests<R> {
  NeighborRequests(CollectiveRequests<R> others) {
    super(others);
  }

  /** As {@link Neighborhood#neighborAllGather(Data, Data)}. */
  public R neighborAllGather(Data block, Data all) {
    return request(bindings.neighborAllGather(begin(), block, all));
  }

  /** As {@link Neighborhood#neighborAllGatherv(Data, List)}. */
  public R neighborAllGatherv(Data block, List<Data> blocks) {
    return request(bindings.neighborAllGatherv(begin(), block, blocks));
  }

  /** As {@link Neighborhood#neighborAllToAll(Data, Data)}. */
  public R neighborAllToAll(Data sent, Data received) {
    return request(bindings.neighborAllToAll(begin(), sent, received));
  }

  /** As {@link Neighborhood#neighborAllToAllv(List, List)}. */
  public R neighborAllToAllv(List<Data> sent, List<Data> received) {
    return request(bindings.neighborAllToAllv(begin(), sent, received));
  }
}

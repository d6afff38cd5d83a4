package dev.weft.mpi;

import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import java.util.List;

/**
 * A communicator in which each rank has neighbours, and collectives among those. A block of data
 * belongs to the neighbour at the same index. That of a {@link #NO_RANK} is left alone.
 */
public sealed class Neighborhood extends Communicator permits Grid {
  Neighborhood(Context context) {
    super(context);
  }

  /** The ranks that this one receives from. */
  public int[] sources() {
    return Collectives.neighbors(context).sources().clone();
  }

  /** The ranks that this one sends to. */
  public int[] destinations() {
    return Collectives.neighbors(context).destinations().clone();
  }

  /** Sends the same block to each destination, and receives an equal block from each source. */
  public void neighborAllGather(Data block, Data all) {
    bindings.neighborAllGather(context.begin(), block, all);
  }

  /** Like {@link #neighborAllGather}, with a slice of one memory for each source. */
  public void neighborAllGatherv(Data block, List<Data> blocks) {
    bindings.neighborAllGatherv(context.begin(), block, blocks);
  }

  /** Sends each destination its own block, and receives one from each source. */
  public void neighborAllToAll(Data sent, Data received) {
    bindings.neighborAllToAll(context.begin(), sent, received);
  }

  /** Like {@link #neighborAllToAll}, with slices of any counts and types: a whole halo exchange. */
  public void neighborAllToAllv(List<Data> sent, List<Data> received) {
    bindings.neighborAllToAllv(context.begin(), sent, received);
  }

  @Override
  public NeighborRequests<Request> async() {
    return new NeighborRequests<>(super.async());
  }

  @Override
  public NeighborRequests<PersistentRequest> persistent() {
    return new NeighborRequests<>(super.persistent());
  }

  @Override
  public Neighborhood dup() {
    return new Neighborhood(Derivation.dup(context));
  }
}

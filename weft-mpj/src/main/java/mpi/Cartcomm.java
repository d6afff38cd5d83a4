package mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.Balance;
import dev.weft.mpi.topology.Cartesian;
import java.util.Objects;

/**
 * A communicator whose ranks form a grid, with the last coordinate varying fastest. On it, {@link
 * MPI#UNDEFINED} serves as {@link MPI#PROC_NULL}, so that the results of {@link #Shift} need no
 * test.
 */
@Face
public class Cartcomm extends Intracomm {
  static final int TOPOLOGY = 2;

  Cartcomm(Context context) {
    super(context);
  }

  @Override
  Comm around(Context copy) {
    return new Cartcomm(copy);
  }

  /** Always {@link MPI#CART}. */
  @Override
  public int Topo_test() throws MPIException {
    return TOPOLOGY;
  }

  /** The grid, and this rank's place in it. */
  public CartParms Get() throws MPIException {
    return new CartParms(grid().extents(), grid().periodic(), Coords(Rank()));
  }

  /** The rank at these coordinates, which wrap around in a periodic dimension. */
  public int Rank(int[] coords) throws MPIException {
    return MpjJob.guard(() -> grid().rankAt(MpjJob.required(coords, "coordinates")));
  }

  /** The coordinates of a rank. */
  public int[] Coords(int rank) throws MPIException {
    return MpjJob.guard(() -> grid().coordinates(rank));
  }

  /** This rank's partners when all move data so many steps along a dimension. */
  public ShiftParms Shift(int direction, int disp) throws MPIException {
    return new ShiftParms(neighbour(direction, -(long) disp), neighbour(direction, disp));
  }

  private int neighbour(int direction, long steps) {
    return Math.max(MpjCodes.UNDEFINED, MpjJob.guard(() -> grid().shift(direction, steps)));
  }

  /** Cuts the grid into grids of the dimensions that remain. All ranks call it. */
  public Cartcomm Sub(boolean[] remain_dims) throws MPIException {
    boolean[] kept = MpjJob.required(remain_dims, "a flag for each dimension");
    return new Cartcomm(MpjJob.guard(() -> grid().slice(context(), kept)));
  }

  /** The rank that this process would have in such a grid, or {@link MPI#UNDEFINED}. */
  public int Map(int[] dims, boolean[] periods) throws MPIException {
    MpjJob.required(dims, "extents");
    MpjJob.required(periods, "a flag for each dimension");
    int size = MpjJob.guard(() -> Cartesian.sizeWithin(context(), dims, periods));
    return Rank() < size ? Rank() : MpjCodes.UNDEFINED;
  }

  /**
   * Replaces the extents that are 0, as evenly as it can, so that the product is {@code nnodes}.
   */
  public static void Dims_create(int nnodes, int[] dims) throws MPIException {
    int[] whole = MpjJob.guard(() -> Balance.complete(nnodes, MpjJob.required(dims, "extents")));
    System.arraycopy(whole, 0, dims, 0, whole.length);
  }

  private Cartesian grid() {
    return (Cartesian) Objects.requireNonNull(context().topology());
  }
}

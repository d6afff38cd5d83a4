package mpi;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.Balance;
import dev.weft.mpi.topology.Cartesian;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks lie on a grid, with the last coordinate varying fastest. */
@Face
public final class CartComm extends Intracomm {
  CartComm(@Nullable Context context, Errhandler errhandler) {
    super(context, errhandler);
  }

  @Override
  public CartComm clone() {
    return dup();
  }

  @Override
  public CartComm dup() throws MPIException {
    return duplicate(CartComm::new);
  }

  @Override
  public CartComm dupWithInfo(@Nullable Info info) throws MPIException {
    return duplicate(CartComm::new, Info.hints(info));
  }

  @Override
  public CartComm iDup() throws MPIException {
    return startDuplicate(CartComm::new);
  }

  /** The grid's extents and periods, and this rank's coordinates. */
  public CartParms getTopo() throws MPIException {
    return new CartParms(grid().extents(), grid().periodic(), getCoords(getRank()));
  }

  /** The rank at these coordinates, which wrap round in a periodic dimension. */
  public int getRank(int[] coords) throws MPIException {
    return handler.guard(() -> grid().rankAt(handler.required(coords, "coordinates")));
  }

  /** The coordinates of a rank. */
  public int[] getCoords(int rank) throws MPIException {
    return handler.guard(() -> grid().coordinates(rank));
  }

  /** The ranks so many steps before and after this one, or {@code MPI.PROC_NULL} past an edge. */
  public ShiftParms shift(int direction, int disp) throws MPIException {
    return handler.guard(
        () -> new ShiftParms(grid().shift(direction, -(long) disp), grid().shift(direction, disp)));
  }

  /** The slice of the grid through this rank that keeps the dimensions marked true. Collective. */
  public CartComm sub(boolean[] remainDims) throws MPIException {
    return derive(
        CartComm::new, parent -> grid().slice(parent, handler.required(remainDims, "flags")));
  }

  /** This rank's number on such a grid, or {@code MPI.UNDEFINED} if that has no room for it. */
  public int map(int[] dims, boolean[] periods) throws MPIException {
    int size =
        handler.guard(
            () ->
                Cartesian.sizeWithin(
                    context(),
                    handler.required(dims, "extents"),
                    handler.required(periods, "flags")));
    return getRank() < size ? getRank() : MPI.UNDEFINED;
  }

  /** Replaces each 0, so that those extents are as near each other as can be. */
  public static void createDims(int nnodes, int[] dims) throws MPIException {
    Handler world = Handler.ofWorld();
    int[] complete = world.guard(() -> Balance.complete(nnodes, world.required(dims, "extents")));
    System.arraycopy(complete, 0, dims, 0, complete.length);
  }

  private Cartesian grid() {
    return topology(Cartesian.class, "a grid");
  }
}

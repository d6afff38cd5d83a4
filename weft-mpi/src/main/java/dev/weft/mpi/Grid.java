package dev.weft.mpi;

import dev.weft.mpi.core.Collectives;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.topology.Cartesian;

/**
 * Ranks on a grid, numbered with the last coordinate varying fastest. A rank's neighbours are two
 * for each dimension in turn: the one below it, and the one above.
 */
public final class Grid extends Neighborhood {
  private final Cartesian grid;

  Grid(Context context) {
    super(context);
    grid = (Cartesian) Collectives.neighbors(context);
  }

  /** How many ranks there are along each dimension. */
  public int[] extents() {
    return grid.extents();
  }

  /** Whether a dimension wraps round. */
  public boolean isPeriodic(int dimension) {
    return grid.isPeriodic(dimension);
  }

  /** Where this rank is. */
  public int[] coordinates() {
    return coordinates(rank());
  }

  /** Where a rank is. */
  public int[] coordinates(int rank) {
    return grid.coordinates(rank);
  }

  /** The rank at a place. In a periodic dimension the coordinate may be any number. */
  public int rankAt(int... coordinates) {
    if (Arguments.required(coordinates, "coordinates").length > extents().length) {
      throw Arguments.refusal(
          ErrorClass.ARGUMENT,
          "needs " + extents().length + " coordinates, but was given " + coordinates.length);
    }
    return grid.rankAt(coordinates);
  }

  /**
   * The rank so many steps up a dimension, or down if negative. Past an edge it is {@link
   * #NO_RANK}.
   */
  public int neighbor(int dimension, int steps) {
    return grid.shift(dimension, steps);
  }

  /**
   * The smaller grid through this rank that has only these dimensions, in their present order. Of
   * rows and columns, {@code along(1)} is this rank's row. Collective.
   */
  public Grid along(int... dimensions) {
    boolean[] kept = new boolean[extents().length];
    for (int dimension : Arguments.required(dimensions, "dimensions")) {
      grid.checkDimension(dimension);
      kept[dimension] = true;
    }
    return new Grid(grid.slice(context, kept));
  }

  @Override
  public Grid dup() {
    return new Grid(Derivation.dup(context));
  }
}

package dev.weft.mpi.topology;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Topology;
import dev.weft.mpi.error.Errors;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A grid of ranks, numbered with the last coordinate varying fastest. */
public final class Cartesian implements Topology {
  private final int[] extents;
  private final boolean[] periodic;
  private final int size;
  private final int rank;
  private final int[] neighbors;

  private Cartesian(int[] extents, boolean[] periodic, int size, int rank) {
    this.extents = extents;
    this.periodic = periodic;
    this.size = size;
    this.rank = rank;
    neighbors = new int[rank < size ? 2 * extents.length : 0];
    Arrays.setAll(neighbors, i -> shift(i / 2, i % 2 == 0 ? -1 : 1));
  }

  /** Collective. The ranks for which the grid has no room get null. */
  public static @Nullable Context create(Context parent, int[] extents, boolean[] periodic) {
    int size = sizeWithin(parent, extents, periodic);
    Cartesian grid =
        new Cartesian(
            extents.clone(), Arrays.copyOf(periodic, extents.length), size, parent.rank());
    return Derivation.split(
        parent, Kind.GRID, "grid", parent.rank() < size ? 0 : Derivation.NO_COLOR, 0, grid);
  }

  /** Checks that a grid fits a communicator, and returns how many ranks it has. */
  public static int sizeWithin(Context parent, int[] extents, boolean[] periodic) {
    parent.checkInter(false);
    checkLength(periodic.length, extents.length, "flags for whether a dimension is periodic");
    long size = 1;
    for (int extent : extents) {
      size *= extent;
      if (extent <= 0 || size > parent.size()) {
        throw refusal(
            ErrorClass.DIMENSIONS,
            "was given a grid of "
                + Arrays.toString(extents)
                + (extent <= 0
                    ? ", but an extent is at least 1"
                    : ", but " + parent.name() + " has a size of " + parent.size()));
      }
    }
    return (int) size;
  }

  /** The grids that have only some of the dimensions of a communicator's. Collective. */
  public Context slice(Context context, boolean[] kept) {
    checkLength(kept.length, extents.length, "flags for whether a dimension stays");
    int[] own = coordinates(rank);
    int[] dimensions = IntStream.range(0, extents.length).filter(i -> kept[i]).toArray();
    boolean[] keptPeriodic = new boolean[dimensions.length];
    int keptSize = 1;
    int keptRank = 0;
    for (int i = 0; i < dimensions.length; i++) {
      int dimension = dimensions[i];
      keptPeriodic[i] = periodic[dimension];
      keptSize *= extents[dimension];
      keptRank = keptRank * extents[dimension] + own[dimension];
      own[dimension] = 0;
    }
    Cartesian part =
        new Cartesian(
            IntStream.of(dimensions).map(i -> extents[i]).toArray(),
            keptPeriodic,
            keptSize,
            keptRank);
    return Objects.requireNonNull(
        Derivation.split(context, Kind.GRID, "part", rankAt(own), 0, part));
  }

  public int[] extents() {
    return extents.clone();
  }

  public boolean[] periodic() {
    return periodic.clone();
  }

  public boolean isPeriodic(int dimension) {
    checkDimension(dimension);
    return periodic[dimension];
  }

  public int[] coordinates(int rank) {
    if (rank < 0 || rank >= size) {
      throw refusal(ErrorClass.RANK, "was given rank " + rank + ", but the grid's size is " + size);
    }
    int[] coordinates = new int[extents.length];
    for (int i = extents.length - 1, rest = rank; i >= 0; rest /= extents[i--]) {
      coordinates[i] = rest % extents[i];
    }
    return coordinates;
  }

  /** A coordinate in a periodic dimension may be any number. */
  public int rankAt(int[] coordinates) {
    checkLength(coordinates.length, extents.length, "coordinates");
    int result = 0;
    for (int i = 0; i < extents.length; i++) {
      if (!periodic[i] && (coordinates[i] < 0 || coordinates[i] >= extents[i])) {
        throw refusal(
            ErrorClass.ARGUMENT,
            "was given coordinate "
                + coordinates[i]
                + " in dimension "
                + i
                + ", which goes from 0 to "
                + (extents[i] - 1)
                + " and is not periodic");
      }
      result = result * extents[i] + Math.floorMod(coordinates[i], extents[i]);
    }
    return result;
  }

  /** The rank so many steps away from this one, or {@link Context#NO_RANK} past an edge. */
  public int shift(int dimension, long steps) {
    checkDimension(dimension);
    int stride = 1;
    for (int i = dimension + 1; i < extents.length; i++) {
      stride *= extents[i];
    }
    int own = rank / stride % extents[dimension];
    int other = Math.floorMod(own + steps, extents[dimension]);
    return periodic[dimension] || other == own + steps
        ? rank + (other - own) * stride
        : Context.NO_RANK;
  }

  @Override
  public int[] sources() {
    return neighbors;
  }

  @Override
  public int[] destinations() {
    return neighbors;
  }

  @Override
  public boolean isInPairs() {
    return true;
  }

  public void checkDimension(int dimension) {
    if (dimension < 0 || dimension >= extents.length) {
      throw refusal(
          ErrorClass.DIMENSIONS,
          "was given dimension " + dimension + ", but the grid has " + extents.length + ", from 0");
    }
  }

  private static void checkLength(int given, int needed, String what) {
    if (given < needed) {
      throw refusal(
          ErrorClass.ARGUMENT, "needs " + needed + " " + what + ", but was given " + given);
    }
  }

  private static MpiException refusal(ErrorClass errorClass, String predicate) {
    return Errors.outsideSession().of(errorClass, predicate);
  }
}

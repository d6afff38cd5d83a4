package mpi;

/** A grid, and this rank's place in it. */
public class CartParms {
  /** How many ranks each dimension has. */
  public int[] dims;

  /** Whether each dimension wraps around. */
  public boolean[] periods;

  /** The coordinates of this rank. */
  public int[] coords;

  CartParms(int[] dims, boolean[] periods, int[] coords) {
    this.dims = dims;
    this.periods = periods;
    this.coords = coords;
  }
}

package dev.weft.bench.rank;

import java.util.Arrays;
import mpi.Comm;
import mpi.MPI;

/**
 * Relaxes a square grid whose rows are dealt to the ranks, and sums it every so often. The grid
 * starts as a product of sines, which each sweep shrinks by a known factor. An operation is a
 * solve.
 */
final class Jacobi implements Benchmark {
  private static final int SWEEPS = 100;
  private static final int SWEEPS_FOR_A_SUM = 20;

  private final Comm world = MPI.COMM_WORLD;
  private final int rank = world.getRank();
  private final int above = rank == 0 ? MPI.PROC_NULL : rank - 1;
  private final int below = rank == world.getSize() - 1 ? MPI.PROC_NULL : rank + 1;
  private final int side;
  private final int rows;
  private final double[] sines;
  private final double[] total = new double[1];
  private double[][] grid;
  private double[][] next;

  Jacobi(int bytes) {
    side = (int) Math.sqrt((double) bytes / Double.BYTES);
    rows = side / world.getSize();
    grid = new double[rows + 2][side + 2];
    next = new double[rows + 2][side + 2];
    sines = new double[side + 2];
    for (int i = 1; i <= side; i++) {
      sines[i] = Math.sin(Math.PI * i / (side + 1));
    }
  }

  @Override
  public void prepare(int seed) {
    for (int row = 1; row <= rows; row++) {
      for (int i = 1; i <= side; i++) {
        grid[row][i] = seed * sines[rank * rows + row] * sines[i];
      }
    }
    // A halo that failed to arrive would spoil all that it touched.
    Arrays.fill(grid[0], above == MPI.PROC_NULL ? 0 : Double.NaN);
    Arrays.fill(grid[rows + 1], below == MPI.PROC_NULL ? 0 : Double.NaN);
  }

  @Override
  public int run(int repeats) {
    for (int sweep = 1; sweep <= SWEEPS; sweep++) {
      exchange(grid[1], above, grid[rows + 1], below);
      exchange(grid[rows], below, grid[0], above);
      sweep();
      if (sweep % SWEEPS_FOR_A_SUM == 0) {
        total[0] = 0;
        for (int row = 1; row <= rows; row++) {
          total[0] += sum(grid[row]);
        }
        world.allReduce(total, 1, MPI.DOUBLE, MPI.SUM);
      }
    }
    return 1;
  }

  private void sweep() {
    for (int row = 1; row <= rows; row++) {
      relax(grid[row - 1], grid[row], grid[row + 1], next[row]);
    }
    double[][] old = grid;
    grid = next;
    next = old;
  }

  private void exchange(double[] sent, int to, double[] halo, int from) {
    world.sendRecv(sent, side + 2, MPI.DOUBLE, to, 0, halo, side + 2, MPI.DOUBLE, from, 0);
  }

  private static void relax(double[] up, double[] row, double[] down, double[] result) {
    for (int i = 1; i < row.length - 1; i++) {
      result[i] = 0.25 * (up[i] + down[i] + row[i - 1] + row[i + 1]);
    }
  }

  private static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  @Override
  public void verify(int seed) {
    double shrunk = Math.pow(Math.cos(Math.PI / (side + 1)), SWEEPS);
    double expected = seed * shrunk * sum(sines) * sum(sines);
    if (Double.isNaN(total[0]) || Math.abs(total[0] / expected - 1) > 1e-10) {
      throw new IllegalStateException("the grid adds up to " + total[0] + ", not " + expected);
    }
  }
}

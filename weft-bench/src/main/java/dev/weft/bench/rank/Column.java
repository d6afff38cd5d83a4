package dev.weft.bench.rank;

import java.nio.DoubleBuffer;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;

/** Each rank sends the second column of a square matrix, and receives its first. */
final class Column implements Benchmark {
  private final Comm world = MPI.COMM_WORLD;
  private final int other = 1 - world.getRank();
  private final int side;
  private final DoubleBuffer first;
  private final DoubleBuffer second;
  private final Datatype column;

  Column(int bytes) {
    side = bytes / Double.BYTES;
    first = MPI.newDoubleBuffer(side * side);
    second = MPI.slice(first, 1);
    column = Datatype.createVector(side, 1, side, MPI.DOUBLE);
    column.commit();
  }

  @Override
  public void prepare(int seed) {
    for (int row = 0; row < side; row++) {
      second.put(row * side, 2.0 * (row + seed) + other);
    }
  }

  @Override
  public int run(int repeats) {
    for (int i = 0; i < repeats; i++) {
      world.sendRecv(second, 1, column, other, 0, first, 1, column, other, 0);
    }
    return repeats;
  }

  @Override
  public void verify(int seed) {
    for (int row = 0; row < side; row++) {
      if (first.get(row * side) != 2.0 * (row + seed) + 1 - other) {
        throw new IllegalStateException("row " + row + " is wrong");
      }
    }
  }

  @Override
  public void free() {
    column.free();
  }
}

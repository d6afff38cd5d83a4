import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Grid;
import dev.weft.mpi.Op;
import dev.weft.mpi.Session;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

// Finds the steady temperatures of a square plate whose top edge is held at 100 degrees, and whose
// other edges at 0. Each rank owns a tile, framed by a halo that mirrors its neighbours' edges.
//
//   weft run -n 4 examples/Jacobi.java [SIDE [TOLERANCE]]

void main(String[] args) {
  int side = args.length > 0 ? Integer.parseInt(args[0]) : 64;
  double tolerance = args.length > 1 ? Double.parseDouble(args[1]) : 1e-3;

  try (Session session = Session.open();
      Grid grid = session.world().grid(0, 0)) {
    int rows = share(side, grid, 0);
    int columns = share(side, grid, 1);
    int width = columns + 2;
    double[] tile = new double[(rows + 2) * width];
    if (grid.neighbor(0, -1) == Communicator.NO_RANK) {
      Arrays.fill(tile, 0, width, 100);
    }

    // One block for each neighbour: above, below, left and right.
    Data cells = Data.of(tile);
    Datatype column = Datatype.DOUBLE.vector(rows, 1, width);
    IntFunction<Data> rowAt = y -> cells.slice((long) y * width + 1, columns);
    IntFunction<Data> columnAt = x -> cells.from((long) width + x).as(column, 1);
    List<Data> edges =
        List.of(rowAt.apply(1), rowAt.apply(rows), columnAt.apply(1), columnAt.apply(columns));
    List<Data> halo =
        List.of(
            rowAt.apply(0), rowAt.apply(rows + 1), columnAt.apply(0), columnAt.apply(columns + 1));

    int sweeps = 0;
    do {
      grid.neighborAllToAllv(edges, halo);
      sweeps++;
    } while (grid.allReduce(relax(tile, rows, width), Op.MAX) > tolerance);

    double heat =
        IntStream.rangeClosed(1, rows)
            .mapToDouble(y -> Arrays.stream(tile, y * width + 1, y * width + 1 + columns).sum())
            .sum();
    double mean = grid.allReduce(heat, Op.SUM) / side / side;
    if (grid.rank() == 0) {
      IO.println(
          String.format(Locale.ROOT, "after %d sweeps the mean temperature is %.9f", sweeps, mean));
    }
  }
}

/** This rank's share of the cells along one dimension. */
int share(int cells, Grid grid, int dimension) {
  int ranks = grid.extents()[dimension];
  if (cells < ranks) {
    throw new IllegalArgumentException("every rank needs a cell");
  }
  return cells / ranks + (grid.coordinates()[dimension] < cells % ranks ? 1 : 0);
}

/** Gives each cell the mean of its four neighbours, and returns the largest change. */
double relax(double[] tile, int rows, int width) {
  double[] old = tile.clone();
  double change = 0;
  for (int y = 1; y <= rows; y++) {
    for (int i = y * width + 1; i < (y + 1) * width - 1; i++) {
      tile[i] = (old[i - width] + old[i + width] + old[i - 1] + old[i + 1]) / 4;
      change = Math.max(change, Math.abs(tile[i] - old[i]));
    }
  }
  return change;
}

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.mpi.Session;

// Lets heat flow along a cold rod whose left end is held at 100 degrees. Each rank owns a stretch
// of
// cells, with a ghost cell at either end that mirrors its neighbour's edge.
//
//   weft run -n 4 examples/Heat.java [CELLS [STEPS]]

static final int HALO = 1;

void main(String[] args) {
  int cells = args.length > 0 ? Integer.parseInt(args[0]) : 100;
  int steps = args.length > 1 ? Integer.parseInt(args[1]) : 5_000;

  try (Session session = Session.open()) {
    Communicator world = session.world();
    int rank = world.rank();
    if (cells < world.size()) {
      throw new IllegalArgumentException("every rank needs a cell");
    }
    int left = rank > 0 ? rank - 1 : Communicator.NO_RANK;
    int right = rank < world.size() - 1 ? rank + 1 : Communicator.NO_RANK;
    int mine = cells / world.size() + (rank < cells % world.size() ? 1 : 0);

    double[] heat = new double[mine + 2];
    heat[0] = rank == 0 ? 100 : 0;
    Data rod = Data.of(heat);

    for (int step = 0; step < steps; step++) {
      Request.awaitAll(
          world.irecv(rod.slice(0, 1), left, HALO),
          world.irecv(rod.slice(mine + 1, 1), right, HALO),
          world.isend(rod.slice(1, 1), left, HALO),
          world.isend(rod.slice(mine, 1), right, HALO));

      double[] old = heat.clone();
      for (int i = 1; i <= mine; i++) {
        heat[i] += 0.25 * (old[i - 1] - 2 * old[i] + old[i + 1]);
      }
    }

    double total = world.allReduce(Arrays.stream(heat, 1, mine + 1).sum(), Op.SUM);
    if (rank == 0) {
      IO.println(String.format(Locale.ROOT, "the mean temperature is %.9f", total / cells));
    }
  }
}

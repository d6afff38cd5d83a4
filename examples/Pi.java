import dev.weft.mpi.Communicator;
import dev.weft.mpi.Op;
import dev.weft.mpi.Session;

// Integrates 4 / (1 + x * x) from 0 to 1. The ranks take the strips in turn.
//
//   weft run -n 4 examples/Pi.java [STRIPS]

void main(String[] args) {
  long strips = args.length > 0 ? Long.parseLong(args[0]) : 10_000_000;

  try (Session session = Session.open()) {
    Communicator world = session.world();

    double area = 0;
    for (long strip = world.rank(); strip < strips; strip += world.size()) {
      double x = (strip + 0.5) / strips;
      area += 4 / (1 + x * x) / strips;
    }
    double pi = world.allReduce(area, Op.SUM);

    if (world.rank() == 0) {
      IO.println(String.format(Locale.ROOT, "pi is about %.10f, say %d ranks", pi, world.size()));
    }
  }
}

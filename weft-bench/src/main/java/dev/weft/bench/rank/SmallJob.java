package dev.weft.bench.rank;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Op;
import dev.weft.mpi.Session;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** What the benchmark of {@code weft check} simulates: wildcard receives, and a reduction. */
final class SmallJob {
  private SmallJob() {}

  /** Takes {@code api} or {@code dialect}. */
  public static void main(String[] args) {
    if (args[0].equals("api")) {
      withNewApi();
    } else {
      Dialect.run(args);
    }
  }

  private static void withNewApi() {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      int received = 0;
      if (world.rank() > 0) {
        world.send(world.rank(), 0, 0);
      }
      for (int left = world.rank() == 0 ? world.size() - 1 : 0; left > 0; left--) {
        received += world.recvInt(Communicator.ANY_SOURCE, 0);
      }
      verify(world.allReduce(received, Op.SUM), world.size());
    }
  }

  private static void verify(int sum, int ranks) {
    if (sum != ranks * (ranks - 1) / 2) {
      throw new IllegalStateException("the ranks add up to " + sum);
    }
  }

  /** Apart, so that the other case does not pay for loading the dialect. */
  private static final class Dialect {
    static void run(String[] args) {
      try {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int[] value = {world.getRank()};
        int[] received = {0};
        if (world.getRank() > 0) {
          world.send(value, 1, MPI.INT, 0, 0);
        }
        for (int left = world.getRank() == 0 ? world.getSize() - 1 : 0; left > 0; left--) {
          world.recv(value, 1, MPI.INT, MPI.ANY_SOURCE, 0);
          received[0] += value[0];
        }
        world.allReduce(received, 1, MPI.INT, MPI.SUM);
        verify(received[0], world.getSize());
        MPI.Finalize();
      } catch (MPIException failure) {
        throw new IllegalStateException(failure);
      }
    }
  }
}

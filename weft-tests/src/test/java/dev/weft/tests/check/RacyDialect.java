package dev.weft.tests.check;

import java.nio.IntBuffer;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** As {@link Racy}, in the API of Open MPI. */
final class RacyDialect {
  private static final int DATA = 1;
  private static final int GO = 2;

  private RacyDialect() {}

  private static Intracomm init() throws MPIException {
    MPI.Init(new String[0]);
    return MPI.COMM_WORLD;
  }

  /** Rank 0 returns when it holds a message of rank 1, and a later one of rank 2. */
  private static void queueTwo(Intracomm world, double... sent) throws MPIException {
    if (world.getRank() == 0) {
      world.probe(1, DATA);
      world.send(new int[1], 1, MPI.INT, 2, GO);
      world.probe(2, DATA);
    } else {
      if (world.getRank() == 2) {
        world.recv(new int[1], 1, MPI.INT, 0, GO);
      }
      world.send(sent, sent.length, MPI.DOUBLE, 0, DATA);
    }
  }

  /** Rank 0 gets two receives that have finished, and rank 1 nothing. */
  private static Request[] finishTwo(Intracomm world) throws MPIException {
    if (world.getRank() == 1) {
      for (int tag : new int[] {DATA, DATA, GO}) {
        world.send(new int[1], 1, MPI.INT, 0, tag);
      }
      return new Request[0];
    }
    Request[] both = new Request[2];
    for (int i = 0; i < 2; i++) {
      IntBuffer buffer = MPI.newIntBuffer(1);
      both[i] = world.iRecv(buffer, 1, MPI.INT, 1, DATA);
    }
    world.recv(new int[1], 1, MPI.INT, 1, GO);
    return both;
  }

  static final class RingOfSends {
    static void main() throws MPIException {
      Intracomm world = init();
      int rank = world.getRank();
      world.send(new int[1], 1, MPI.INT, (rank + 1) % 3, DATA); // blamed
      world.recv(new int[1], 1, MPI.INT, (rank + 2) % 3, DATA);
      MPI.Finalize();
    }
  }

  static final class SendBeforeBarrier {
    static void main() throws MPIException {
      Intracomm world = init();
      if (world.getRank() == 1) {
        world.send(new int[1], 1, MPI.INT, 0, DATA); // blamed
      }
      world.barrier();
      if (world.getRank() == 0) {
        world.recv(new int[1], 1, MPI.INT, 1, DATA);
      }
      MPI.Finalize();
    }
  }

  static final class SendAfterReduce {
    static void main() throws MPIException {
      Intracomm world = init();
      if (world.getRank() == 0) {
        world.recv(new int[1], 1, MPI.INT, 1, GO);
      }
      world.reduce(new int[1], new int[1], 1, MPI.INT, MPI.SUM, 0); // blamed
      if (world.getRank() == 1) {
        world.send(new int[1], 1, MPI.INT, 0, GO);
      }
      MPI.Finalize();
    }
  }

  static final class TestsOnce {
    static void main() throws MPIException {
      for (Request request : finishTwo(init())) {
        if (!request.test()) { // blamed
          System.exit(3);
        }
      }
      MPI.Finalize();
    }
  }

  static final class SomeForAll {
    static void main() throws MPIException {
      Request[] requests = finishTwo(init());
      Request.waitSome(requests); // blamed
      MPI.Finalize();
    }
  }

  static final class SumsAsReceived {
    static void main() throws MPIException {
      Intracomm world = init();
      queueTwo(world, world.getRank() == 1 ? 1 : -1e16);
      double sum = 1e16;
      double[] part = new double[1];
      for (int left = 2; world.getRank() == 0 && left > 0; left--) {
        world.recv(part, 1, MPI.DOUBLE, MPI.ANY_SOURCE, DATA); // blamed
        sum += part[0];
      }
      if (world.getRank() == 0) {
        System.out.println("sum " + sum);
      }
      MPI.Finalize();
    }
  }

  static final class SmallOneFirst {
    static void main() throws MPIException {
      Intracomm world = init();
      queueTwo(world, new double[world.getRank()]);
      for (int count = 1; world.getRank() == 0 && count <= 2; count++) {
        world.recv(new double[count], count, MPI.DOUBLE, MPI.ANY_SOURCE, DATA); // blamed
      }
      MPI.Finalize();
    }
  }
}

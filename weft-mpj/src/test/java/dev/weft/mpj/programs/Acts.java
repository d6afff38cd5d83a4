package dev.weft.mpj.programs;

import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Does what its first argument of its own says, for tests of the launcher. */
public final class Acts {
  private Acts() {}

  public static void main(String[] args) {
    String[] own = MPI.Init(args);
    Details.perform(args, own);
    if (!own[0].startsWith("unfinished") || args[0].equals("2")) {
      MPI.Finalize();
    }
  }

  /** The main class has no call that tells the dialect. */
  private static final class Details {
    static void perform(String[] args, String[] own) {
      Intracomm world = MPI.COMM_WORLD;
      int rank = world.Rank();
      if (!args[0].equals(Integer.toString(rank)) || Integer.parseInt(args[1]) != world.Size()) {
        throw new AssertionError("rank " + rank + " has " + List.of(args));
      }
      switch (own[0]) {
        case "deadlock" -> deadlock(world);
        case "unfinished" -> unfinished(world);
        case "unfinished-exit" -> {
          if (rank == 0) {
            System.exit(3);
          }
          world.Barrier();
        }
        case "unfinished-deadlock" -> {
          if (rank == 0) {
            world.Probe(1, 0);
          }
        }
        case "race" -> race(world);
        case "abort" -> world.Abort(7);
        case "fatal" -> {
          MPI.Errorhandler_set(MPI.ERRORS_ARE_FATAL);
          try {
            world.Send(new int[1], 0, 1, MPI.INT, 9, 0);
          } catch (MPIException caught) {
            System.out.println("caught");
          }
        }
        default -> System.out.println(List.of(args) + " " + System.getProperty("colour"));
      }
    }

    private static void deadlock(Intracomm world) {
      switch (world.Rank()) {
        case 0 -> world.Recv(new Object[1], 0, 1, MPI.OBJECT, 1, 8);
        case 1 -> world.Ssend(new int[3], 0, 3, MPI.INT, 2, 7);
        default -> world.Barrier();
      }
    }

    /** The message is too large to leave before its receive. */
    private static void unfinished(Intracomm world) {
      int[] large = new int[1 << 20];
      if (world.Rank() == 0) {
        world.Isend(large, 0, large.length, MPI.INT, 1, 0);
      } else if (world.Rank() == 1) {
        System.out.println(world.Recv(large, 0, large.length, MPI.INT, 0, 0).count);
      }
    }

    private static void race(Intracomm world) {
      Object[] words = {"from " + world.Rank(), null};
      if (world.Rank() > 0) {
        world.Send(words, 0, 1, MPI.OBJECT, 0, 0);
        return;
      }
      world.Recv(words, 0, 1, MPI.OBJECT, MPI.ANY_SOURCE, 0);
      world.Recv(words, 1, 1, MPI.OBJECT, MPI.ANY_SOURCE, 0);
      if (!words[0].equals("from 1")) {
        throw new IllegalStateException("the first came " + words[0]);
      }
    }
  }
}

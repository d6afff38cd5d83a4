package dev.weft.tests.check;

import static dev.weft.tests.check.Racy.onWorld;
import static dev.weft.tests.check.Racy.require;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.ParallelFile;
import dev.weft.mpi.Request;
import dev.weft.mpi.Session;
import dev.weft.mpi.Status;
import dev.weft.mpi.Window;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import mpi.MPI;
import mpi.MPIException;

/** Correct programs, which do what might mislead a simulator. */
final class Sound {
  private Sound() {}

  private static int next(Communicator world) {
    return (world.rank() + 1) % world.size();
  }

  static final class Polls {
    static void main() {
      onWorld(
          world -> {
            Request sending = world.isend(Data.of(new int[] {world.rank()}), next(world), 0);
            while (world.tryProbe(Communicator.ANY_SOURCE, 0).isEmpty()) {
              Thread.onSpinWait();
            }
            world.recvInt(Communicator.ANY_SOURCE, 0);
            while (sending.test().isEmpty()) {
              Thread.onSpinWait();
            }
            require(world.allReduce(1, Op.SUM) == world.size(), "a rank is missing");
          });
    }
  }

  /** For longer than a stall takes, and than the test may. */
  static final class Sleeps {
    static void main() throws InterruptedException {
      try (Session session = Session.open()) {
        long startNanos = System.nanoTime();
        if (session.world().rank() == 0) {
          Thread.sleep(Duration.ofSeconds(130));
          require(
              System.nanoTime() - startNanos >= SECONDS.toNanos(130), "the clock has stood still");
        }
        session.world().barrier();
      }
    }
  }

  static final class Futures {
    static void main() {
      onWorld(
          world -> {
            int[] got = {-1};
            CompletableFuture<Status> receiving =
                world.irecv(Data.of(got), Communicator.ANY_SOURCE, 0).toFuture();
            world.send(world.rank(), next(world), 0);
            require(
                receiving.thenApply(Status::source).join() == got[0],
                "the status is of another message");
          });
    }
  }

  static final class Fences {
    static void main() {
      onWorld(
          world -> {
            int[] mine = {-1};
            try (Window window = Window.of(world, Data.of(mine))) {
              window.fence();
              window.at(next(world), 0).put(Data.of(new int[] {next(world)}));
              window.lastFence();
            }
            require(mine[0] == world.rank(), "the put is lost");
          });
    }
  }

  static final class SharesAFile {
    static void main(String[] arguments) {
      onWorld(
          world -> {
            int[] read = {-1};
            try (ParallelFile file =
                ParallelFile.open(
                    world,
                    Path.of(arguments[0]),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE)) {
              file.writeAtAll(4L * world.rank(), Data.of(new int[] {world.rank()}));
              file.sync();
              world.barrier();
              file.sync();
              file.readAt(4L * next(world), Data.of(read));
            }
            require(read[0] == next(world), "the file holds " + read[0]);
          });
    }
  }

  static final class StartsInAnInitialiser {
    private static final int RANK = start();

    private static int start() {
      try {
        MPI.Init(new String[0]);
        MPI.COMM_WORLD.barrier();
        return MPI.COMM_WORLD.getRank();
      } catch (MPIException failure) {
        throw new IllegalStateException(failure);
      }
    }

    static void main() throws MPIException {
      require(RANK == MPI.COMM_WORLD.getRank(), "the rank has changed");
      MPI.Finalize();
    }
  }

  static final class ReadsInput {
    static void main() {
      onWorld(
          world -> {
            String line = IO.readln();
            require(Objects.equals(line, world.rank() == 0 ? "42" : null), "it has read " + line);
            world.barrier();
          });
    }
  }

  static final class CountsInAStatic {
    private static int count;

    static void main() {
      onWorld(
          world -> {
            count += world.rank() + 1;
            world.barrier();
            require(count == world.rank() + 1, "the count is " + count);
          });
    }
  }

  static final class ExitsAfterClosing {
    static void main() {
      onWorld(Communicator::barrier);
      System.exit(0);
    }
  }
}

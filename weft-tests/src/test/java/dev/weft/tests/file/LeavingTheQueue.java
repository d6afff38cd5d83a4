package dev.weft.tests.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.FileView;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.ParallelFile;
import dev.weft.mpi.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Rank 1 closes its session while it queues for the lock that rank 0 holds. Rank 2 comes later. */
final class LeavingTheQueue {
  private static final int BYTES = 500_000;

  private LeavingTheQueue() {}

  public static void main(String[] args) throws IOException {
    Path path = Path.of(args[0]);
    try (Session session = Session.open()) {
      Communicator world = session.world();
      ParallelFile file = ParallelFile.open(world, path, CREATE, WRITE);
      file.setView(FileView.of(Datatype.BYTE, Datatype.BYTE.resized(2)));
      file.setAtomic(true);
      if (world.rank() == 0) {
        // A system call for each byte.
        file.writeAt(0, Data.of(new byte[BYTES]));
        IO.println("the holder has written");
        world.recv(Data.of(new int[0]), 2, 0);
      } else if (world.rank() == 1) {
        while (Files.size(path) == 0) {
          Thread.onSpinWait();
        }
        var _ = file.iwriteAt(0, Data.of(new byte[1])).await(Duration.ofMillis(100));
      } else {
        assertThatThrownBy(() -> world.recv(Data.of(new int[0]), 1, 0))
            .isInstanceOf(MpiException.class);
        for (int i = 0; i < 2; i++) {
          IO.println(write(file, path));
        }
        world.send(Data.of(new int[0]), 0, 0);
      }
    }
  }

  private static String write(ParallelFile file, Path path) throws IOException {
    try {
      file.writeAt(0, Data.of(new byte[1]));
      return Files.size(path) == 2 * BYTES - 1 ? "written after the holder" : "let in too soon";
    } catch (MpiException failure) {
      return failure.errorClass() + " " + failure.getMessage().replaceFirst(".*java:\\d+ ", "");
    }
  }
}

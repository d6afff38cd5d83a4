package dev.weft.tests.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.FileView;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.ParallelFile;
import dev.weft.mpi.Session;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Fills a disk of less than 4 MiB through views with holes, and then goes on with less data. */
final class SmallDisk {
  private SmallDisk() {}

  public static void main(String[] args) {
    try (Session session = Session.open();
        ParallelFile file =
            ParallelFile.open(session.world(), Path.of(args[0]), CREATE, READ, WRITE)) {
      Communicator world = session.world();
      Datatype slots = Datatype.INT.resized(4L * (world.size() + 1));
      file.setView(FileView.of(Datatype.INT, slots).from(4L * world.rank()));
      MpiException full =
          catchThrowableOfType(MpiException.class, () -> file.writeAll(Data.of(new int[1 << 19])));
      assertThat(full.errorClass()).as("%s", full).isEqualTo(ErrorClass.NO_SPACE);
      IO.println(full.getMessage());

      file.setSize(0);
      int[] values = IntStream.range(0, 10_000).toArray();
      int[] back = new int[values.length];
      file.writeAll(Data.of(values));
      file.readAtAll(0, Data.of(back));
      assertThat(back).isEqualTo(values);
    }
  }
}

package dev.weft.tests.file;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.FileView;
import dev.weft.mpi.ParallelFile;
import dev.weft.tests.ranks.Scenario;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;

/** What only the new API has. For three ranks. */
record NewApiCalls(Communicator world) {
  private record Particle(byte kind, double mass, short charge) {}

  @Scenario
  void aViewTakesItsOwnPrimitivesOrBytes() {
    try (ParallelFile file = ParallelFile.open(world, Disk.path("typed"), CREATE, READ, WRITE)) {
      file.setView(FileView.of(Datatype.DOUBLE));
      assertRefused(
          ErrorClass.TYPE,
          "write was given floats, but the view is of doubles",
          () -> file.write(Data.of(new float[2])));
      assertRefused(
          ErrorClass.TYPE,
          "readAll was given longs, but the view is of doubles",
          () -> file.readAll(Data.of(new long[1])));
      file.writeAll(Data.of(new byte[8]));
      assertThat(file.position()).isEqualTo(1);
    }
  }

  @Scenario
  void options() throws IOException {
    Path path = Disk.path("options");
    for (OpenOption[] options :
        new OpenOption[][] {
          {CREATE_NEW, WRITE, SPARSE, SYNC}, {WRITE, TRUNCATE_EXISTING, DSYNC}, {APPEND}
        }) {
      try (ParallelFile file = ParallelFile.open(world, path, options)) {
        assertThat(file.position()).isEqualTo(file.size()).isEqualTo(options.length == 1 ? 12 : 0);
        file.writeOrdered(Data.of(new int[] {10 * options.length + world.rank()}));
      }
    }
    assertThat(Disk.ints("options")).containsExactly(30, 31, 32, 10, 11, 12);
    try (ParallelFile file = ParallelFile.open(world, path)) {
      int[] own = new int[1];
      assertThat(file.readOrdered(Data.of(own))).isEqualTo(1);
      assertThat(own).containsExactly(30 + world.rank());
      assertThat(file.ireadShared(Data.of(own)).await().count()).isEqualTo(1);
      assertThat(own[0]).isBetween(10, 12);
    }
  }

  @Scenario
  void bigEndianIsWhatDataInputReads() throws IOException {
    Datatype type = Datatype.of(Particle.class);
    ByteBuffer particle =
        ByteBuffer.allocate((int) type.byteExtent()).order(ByteOrder.nativeOrder());
    particle.put(0, (byte) world.rank()).putDouble(8, 1.5).putShort(16, (short) 258);
    try (ParallelFile file = ParallelFile.open(world, Disk.path("portable"), CREATE, WRITE)) {
      FileView view = FileView.of(Datatype.BYTE).in(ByteOrder.BIG_ENDIAN).from(2);
      file.setView(view);
      assertThat(file.view()).isEqualTo(view);
      assertThat(file.byteOffset(5)).isEqualTo(7);
      file.writeOrdered(Data.of(particle).as(type, 1));
      // A buffer that is big-endian itself.
      file.writeOrdered(Data.of(ByteBuffer.allocate(4).asIntBuffer().put(0, 7)));
    }
    try (DataInputStream in = new DataInputStream(Files.newInputStream(Disk.path("portable")))) {
      assertThat(in.readShort()).isZero();
      for (int rank = 0; rank < world.size(); rank++) {
        assertThat(new Particle(in.readByte(), in.readDouble(), in.readShort()))
            .isEqualTo(new Particle((byte) rank, 1.5, (short) 258));
      }
      assertThat(in.readInt()).isEqualTo(7);
    }
  }

  @Scenario
  void aViewForReadingMayRepeatItself() throws IOException {
    if (world.rank() == 0) {
      Files.write(Disk.path("repeats"), new byte[] {0, 1, 2, 3, 4, 5, 6});
    }
    FileView pairs = FileView.of(Datatype.BYTE, Datatype.BYTE.vector(2, 2, 1));
    try (ParallelFile file = ParallelFile.open(world, Disk.path("repeats"), READ)) {
      file.setView(pairs);
      byte[] bytes = new byte[10];
      assertThat(file.readAll(Data.of(bytes))).isEqualTo(9);
      assertThat(bytes).containsExactly(0, 1, 1, 2, 3, 4, 4, 5, 6, 0);
    }
    try (ParallelFile file = ParallelFile.open(world, Disk.path("repeats"), WRITE)) {
      assertRefused(
          ErrorClass.TYPE,
          "setView needs a filetype whose parts are in order and do not overlap, since the file is open for writing",
          () -> file.setView(pairs));
    }
  }

  @Scenario
  void refusals() {
    Path path = Disk.path("refusals");
    assertRefused(
        ErrorClass.ACCESS_MODE,
        "open does not know the option NOFOLLOW_LINKS",
        () -> ParallelFile.open(world, path, LinkOption.NOFOLLOW_LINKS));
    assertRefused(
        ErrorClass.ACCESS_MODE,
        "open cannot both empty a file and append to it",
        () -> ParallelFile.open(world, path, APPEND, TRUNCATE_EXISTING));
    assertRefused(
        ErrorClass.BAD_FILE,
        "open needs a path, but was given null",
        () -> ParallelFile.open(world, null));
    ParallelFile file = ParallelFile.open(world, path, CREATE, WRITE);
    assertRefused(
        ErrorClass.ARGUMENT, "setView needs a view, but was given null", () -> file.setView(null));
    assertRefused(
        ErrorClass.BUFFER, "write needs data to send, but was given null", () -> file.write(null));
    try (Arena arena = Arena.ofConfined()) {
      assertRefused(
          ErrorClass.BUFFER,
          "iwrite returns before it is done, so its memory cannot be confined to one thread:"
              + " use Arena.ofShared() or Arena.ofAuto() in place of Arena.ofConfined()",
          () -> file.iwrite(Data.of(arena.allocate(8))));
    }
    assertThat(file.position()).isZero();
    file.close();
    file.close();
    assertRefused(
        ErrorClass.FILE, "size uses '" + path + "', which has been closed", () -> file.size());
  }
}

package dev.weft.tests.file;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.tests.ranks.Scenario;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import mpi.Datatype;
import mpi.File;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Calls on files that fail, with their class at every rank. For three ranks. */
record Failures(Intracomm world) {
  private static final int NEW = MPI.MODE_CREATE | MPI.MODE_RDWR;
  private static final Datatype INT = MPI.INT;
  private static final String FULL = "cannot write '/dev/full': No space left on device";

  @Scenario
  void opening() throws Exception {
    String missing = Disk.name("missing");
    assertFailsAt(
        0,
        MPI.ERR_NO_SUCH_FILE,
        "new File",
        "cannot open '" + missing + "': No such file or directory",
        () -> new File(world, missing, MPI.MODE_RDWR));
    // Files throw whatever the communicator's handler is.
    Intracomm fatal = world.dup();
    fatal.setErrhandler(MPI.ERRORS_ARE_FATAL);
    assertClass(MPI.ERR_NO_SUCH_FILE, () -> new File(fatal, missing, MPI.MODE_RDONLY));
    String present = Disk.name("present");
    new File(world, present, NEW).close();
    assertFailsAt(
        0,
        MPI.ERR_FILE_EXISTS,
        "new File",
        "cannot open '" + present + "': File exists",
        () -> new File(world, present, NEW | MPI.MODE_EXCL));
    String directory = Disk.name("");
    assertFailsAt(
        2,
        MPI.ERR_BAD_FILE,
        "new File",
        "cannot open '" + directory + "': Is a directory",
        () -> new File(world, world.getRank() == 2 ? directory : present, MPI.MODE_RDONLY));
    if (world.getRank() == 0) {
      assertThat(new ProcessBuilder("mkfifo", Disk.name("pipe")).start().waitFor()).isZero();
    }
    for (String name :
        Arrays.asList(
            null, "a\0b", present + "/x", Disk.name("x".repeat(300)), Disk.name("pipe"))) {
      assertClass(MPI.ERR_BAD_FILE, () -> new File(world, name, NEW));
    }
    assertClass(MPI.ERR_NO_SUCH_FILE, () -> new File(world, missing + "/x", NEW));
    assertRefused(
        MPI.ERR_NO_SUCH_FILE,
        "delete cannot delete '" + missing + "': No such file or directory",
        () -> File.delete(missing));
    assertClass(MPI.ERR_BAD_FILE, () -> File.delete(directory));
  }

  @Scenario
  void modes() {
    String name = Disk.name("never made");
    for (int mode :
        new int[] {
          0,
          MPI.MODE_CREATE,
          MPI.MODE_RDONLY | MPI.MODE_WRONLY,
          MPI.MODE_RDONLY | MPI.MODE_CREATE,
          MPI.MODE_RDONLY | MPI.MODE_EXCL,
          NEW | MPI.MODE_SEQUENTIAL,
          NEW | 512,
          world.getRank() == 1 ? -1 : NEW
        }) {
      assertClass(MPI.ERR_AMODE, () -> new File(world, name, mode));
    }
    assertClass(
        MPI.ERR_NOT_SAME,
        () -> new File(world, name, NEW | (world.getRank() == 1 ? MPI.MODE_APPEND : 0)));
    assertThat(Path.of(name)).doesNotExist();
  }

  @Scenario
  void aFullDisk() {
    File file = new File(world, "/dev/full", MPI.MODE_WRONLY);
    int[] ints = new int[1000];
    assertRefused(MPI.ERR_NO_SPACE, "write " + FULL, () -> file.write(ints, 1, INT));
    assertThat(file.getPosition()).isZero();
    Request request = file.iWriteAt(0, ints, 1, INT);
    assertRefused(MPI.ERR_NO_SPACE, "waitFor " + FULL, () -> request.waitFor());
    int count = world.getRank() == 1 ? 1 : 0;
    assertFailsAt(1, MPI.ERR_NO_SPACE, "writeAll", FULL, () -> file.writeAll(ints, count, INT));
    assertClass(MPI.ERR_NO_SPACE, () -> file.writeOrdered(ints, count, INT));
    assertClass(MPI.ERR_NO_SPACE, () -> file.preallocate(10));

    // Here an aggregator meets it, while it holds the lock.
    file.setView(4L * world.getRank(), INT, Datatype.createResized(INT, 0, 12), "native");
    file.setAtomicity(true);
    assertFailsAt(0, MPI.ERR_NO_SPACE, "writeAll", FULL, () -> file.writeAll(ints, 1000, INT));
    file.writeAllBegin(ints, 1000, INT);
    assertFailsAt(0, MPI.ERR_NO_SPACE, "writeAllEnd", FULL, () -> file.writeAllEnd(ints));
    assertClass(MPI.ERR_NO_SPACE, () -> file.writeShared(ints, 1, INT));
    file.sync();
    file.close();

    File real = new File(world, Disk.name("too large"), NEW);
    assertClass(MPI.ERR_NO_SPACE, () -> real.preallocate(1L << 60));
    assertThat(real.getSize()).isZero();
    real.close();
  }

  @Scenario
  void whatTheModeRulesOut() {
    String name = Disk.name("one way");
    int[] one = new int[1];
    File stream = new File(world, name, MPI.MODE_CREATE | MPI.MODE_WRONLY | MPI.MODE_SEQUENTIAL);
    assertClass(
        MPI.ERR_ACCESS,
        () -> stream.readShared(one, 1, INT),
        () -> stream.readOrdered(one, 1, INT));
    assertClass(
        MPI.ERR_UNSUPPORTED_OPERATION,
        () -> stream.write(one, 1, INT),
        () -> stream.writeAtAll(0, one, 1, INT),
        () -> stream.seek(0, MPI.SEEK_SET),
        () -> stream.seekShared(0, MPI.SEEK_SET),
        () -> stream.getPosition(),
        () -> stream.setSize(0));
    stream.close();
    assertClass(
        MPI.ERR_FILE,
        () -> stream.close(),
        () -> stream.getAMode(),
        () -> stream.writeShared(one, 1, INT));

    File source = new File(world, name, MPI.MODE_RDONLY);
    assertRefused(
        MPI.ERR_READ_ONLY,
        "writeAll cannot change '" + name + "', which is open for reading only",
        () -> source.writeAll(one, 1, INT));
    assertClass(
        MPI.ERR_READ_ONLY,
        () -> source.iWrite(one, 1, INT),
        () -> source.setSize(1),
        () -> source.preallocate(1));
    source.close();
  }

  @Scenario
  void oneRanksBadArgument() {
    File file = new File(world, Disk.name("one bad"), NEW);
    boolean errs = world.getRank() == 1;
    int[] ints = new int[errs ? 1 : 2];
    String tooShort = "needs 2 ints, but the array holds 1";
    assertFailsAt(1, MPI.ERR_BUFFER, "writeAll", tooShort, () -> file.writeAll(ints, 2, INT));
    assertFailsAt(1, MPI.ERR_BUFFER, "readOrdered", tooShort, () -> file.readOrdered(ints, 2, INT));
    assertFailsAt(
        1,
        MPI.ERR_BUFFER,
        errs ? "iWriteAtAll" : "waitFor",
        tooShort,
        () -> file.iWriteAtAll(0, ints, 2, INT).waitFor());
    assertClass(
        MPI.ERR_UNSUPPORTED_DATAREP, () -> file.setView(0, INT, INT, errs ? "xdr" : "native"));
    assertClass(
        MPI.ERR_TYPE,
        () -> file.setView(0, INT, errs ? MPI.SHORT : INT, "native"),
        () -> file.setView(0, errs ? null : INT, INT, "native"),
        () -> file.setView(0, INT, errs ? Datatype.createResized(INT, 0, 0) : INT, "native"));
    assertClass(
        MPI.ERR_ARG,
        () -> file.setView(errs ? -1 : 0, INT, INT, "native"),
        () -> file.setView(MPI.DISPLACEMENT_CURRENT, INT, INT, "native"),
        () -> file.readAtAll(errs ? -1 : 0, ints, 1, INT),
        () -> file.writeAtAll(errs ? 1L << 62 : 0, ints, 1, INT),
        () -> file.seekShared(0, errs ? 0 : MPI.SEEK_SET),
        () -> file.seekShared(-1, MPI.SEEK_CUR),
        () -> file.seek(-1, MPI.SEEK_END),
        () -> file.setSize(errs ? -1 : 0));
    assertThat(file.getPosition())
        .isZero()
        .isEqualTo(file.getPositionShared())
        .isEqualTo(file.getSize());
    file.setView(0, INT, INT, "native");
    assertRefused(
        MPI.ERR_TYPE,
        "write needs whole etypes of 4 bytes, but was given 3 bytes",
        () -> file.write(ints, 3, MPI.BYTE));
    file.close();
  }

  @Scenario
  void ranksThatDisagree() {
    File file = new File(world, Disk.name("disagreement"), NEW);
    boolean errs = world.getRank() == 2;
    assertRefused(
        MPI.ERR_NOT_SAME,
        "setSize needs the same size at every rank, but rank 0 gave 1 and rank 2 gave 2",
        () -> file.setSize(errs ? 2 : 1));
    assertClass(
        MPI.ERR_NOT_SAME,
        () -> file.setAtomicity(errs),
        () -> file.seekShared(0, errs ? MPI.SEEK_END : MPI.SEEK_SET),
        () -> file.setView(0, errs ? MPI.BYTE : INT, INT, "native"),
        errs ? () -> file.readAll(null, 0, INT) : () -> file.sync());
    // As when an exception takes one rank out of a block early.
    for (int i = 0; i < 2 && !errs; i++) {
      assertRefused(
          MPI.ERR_NOT_SAME,
          "writeAll writes the file here, but rank 2 closes the file",
          () -> file.writeAll(null, 0, INT));
    }
    file.close();
  }

  @Scenario
  void splitCollectivesOutOfTurn() {
    File file = new File(world, Disk.name("split"), NEW);
    int[] one = new int[1];
    assertClass(MPI.ERR_REQUEST, () -> file.readAllEnd(one));
    file.writeAllBegin(one, 1, INT);
    assertClass(
        MPI.ERR_REQUEST,
        () -> file.writeAllBegin(one, 1, INT),
        () -> file.readAllEnd(one),
        () -> file.writeAtAllEnd(one));
    assertThat(file.writeAllEnd(one).getCount(INT)).isEqualTo(1);
    assertThat(file.getPosition()).isEqualTo(4);
    file.close();
  }

  /** One rank meets the error, and the others say which. */
  private void assertFailsAt(
      int rank, int errorClass, String call, String cause, ThrowingCallable action) {
    String where = world.getRank() == rank ? "" : "failed at rank " + rank + ", where it ";
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(
            MPIException.class, error -> assertThat(error.getErrorClass()).isEqualTo(errorClass))
        .hasMessageStartingWith("rank " + world.getRank() + ": " + call + " at Failures.java:")
        .hasMessageFindingMatch(":\\d+ " + Pattern.quote(where + cause) + "$");
  }

  private static void assertClass(int errorClass, ThrowingCallable... actions) {
    for (ThrowingCallable action : actions) {
      assertThatThrownBy(action)
          .isInstanceOfSatisfying(
              MPIException.class,
              error -> assertThat(error.getErrorClass()).as("%s", error).isEqualTo(errorClass));
    }
  }
}

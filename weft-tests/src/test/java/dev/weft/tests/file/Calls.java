package dev.weft.tests.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import mpi.Datatype;
import mpi.File;
import mpi.FileView;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Status;

/** Each call of the dialect's files does its job. For three ranks. */
record Calls(Intracomm world) {
  private static final int NEW = MPI.MODE_CREATE | MPI.MODE_EXCL | MPI.MODE_RDWR;
  private static final Datatype INT = MPI.INT;

  /** One way of reading or writing two ints, which a way that takes an offset finds at this one. */
  private interface Way {
    Status move(File file, long offset, IntBuffer ints);
  }

  @Scenario
  void atAnOffset() throws IOException {
    List<Way> writes =
        List.of(
            (file, at, ints) -> file.writeAt(at, ints, 2, INT),
            (file, at, ints) -> file.writeAtAll(at, ints, 2, INT),
            (file, at, ints) -> file.iWriteAt(at, ints, 2, INT).waitStatus(),
            (file, at, ints) -> file.iWriteAtAll(at, ints, 2, INT).waitStatus(),
            (file, at, ints) -> {
              file.writeAtAllBegin(at, ints, 2, INT);
              return file.writeAtAllEnd(ints);
            });
    List<Way> reads =
        List.of(
            (file, at, ints) -> file.readAt(at, ints, 2, INT),
            (file, at, ints) -> file.readAtAll(at, ints, 2, INT),
            (file, at, ints) -> file.iReadAt(at, ints, 2, INT).waitStatus(),
            (file, at, ints) -> file.iReadAtAll(at, ints, 2, INT).waitStatus(),
            (file, at, ints) -> {
              file.readAtAllBegin(at, ints, 2, INT);
              return file.readAtAllEnd(ints);
            });
    interleave("offsets", writes, reads, 0);
  }

  @Scenario
  void atTheOwnPointer() throws IOException {
    List<Way> writes =
        List.of(
            (file, _, ints) -> file.write(ints, 2, INT),
            (file, _, ints) -> file.writeAll(ints, 2, INT),
            (file, _, ints) -> file.iWrite(ints, 2, INT).waitStatus(),
            (file, _, ints) -> file.iWriteAll(ints, 2, INT).waitStatus(),
            (file, _, ints) -> {
              file.writeAllBegin(ints, 2, INT);
              return file.writeAllEnd(ints);
            });
    List<Way> reads =
        List.of(
            (file, _, ints) -> file.read(ints, 2, INT),
            (file, _, ints) -> file.readAll(ints, 2, INT),
            (file, _, ints) -> file.iRead(ints, 2, INT).waitStatus(),
            (file, _, ints) -> file.iReadAll(ints, 2, INT).waitStatus(),
            (file, _, ints) -> {
              file.readAllBegin(ints, 2, INT);
              return file.readAllEnd(ints);
            });
    interleave("pointers", writes, reads, 10);
  }

  /** Each rank has every third int, and each int holds its place in the file. */
  private void interleave(String name, List<Way> writes, List<Way> reads, int pointer)
      throws IOException {
    File file = new File(world, Disk.name(name), NEW);
    int rank = world.getRank();
    file.setView(4L * rank, INT, Datatype.createResized(INT, 0, 12), "native");
    for (int i = 0; i < writes.size(); i++) {
      IntBuffer ints = IntBuffer.wrap(new int[] {6 * i + rank, 6 * i + 3 + rank});
      assertThat(writes.get(i).move(file, 2L * i, ints).getCount(INT)).isEqualTo(2);
    }
    assertThat(file.getPosition()).isEqualTo(pointer);
    file.sync();
    assertThat(Disk.ints(name)).isEqualTo(IntStream.range(0, 30).toArray());
    file.seek(0, MPI.SEEK_SET);
    for (int i = 0; i < reads.size(); i++) {
      IntBuffer ints = IntBuffer.allocate(2);
      assertThat(reads.get(i).move(file, 2L * i, ints).getCount(INT)).isEqualTo(2);
      assertThat(ints.array()).containsExactly(6 * i + rank, 6 * i + 3 + rank);
    }
    for (Way read : reads) {
      IntBuffer ints = IntBuffer.wrap(new int[] {-1, -1});
      file.seek(-1, MPI.SEEK_END);
      assertThat(read.move(file, 9, ints).getCount(INT)).isEqualTo(1);
      assertThat(ints.array()).containsExactly(27 + rank, -1);
    }
    file.close();
  }

  @Scenario
  void inRankOrder() throws IOException {
    File file = new File(world, Disk.name("ordered"), NEW);
    file.setView(0, INT, INT, "internal");
    int rank = world.getRank();
    int[] own = {rank, rank};
    assertThat(file.writeOrdered(own, rank, INT).getCount(INT)).isEqualTo(rank);
    file.writeOrderedBegin(own, 2 - rank, INT);
    assertThat(file.writeOrderedEnd(own).getCount(INT)).isEqualTo(2 - rank);
    assertThat(file.getPositionShared()).isEqualTo(6);
    assertThat(Disk.ints("ordered")).containsExactly(1, 2, 2, 0, 0, 1);

    file.seekShared(-5, MPI.SEEK_CUR);
    int[] one = {-1};
    assertThat(file.readOrdered(one, 1, INT).getCount(INT)).isEqualTo(1);
    assertThat(one[0]).isEqualTo(rank < 2 ? 2 : 0);
    file.readOrderedBegin(one, 1, INT);
    assertThat(file.readOrderedEnd(one).getCount(INT)).isEqualTo(rank < 2 ? 1 : 0);
    assertThat(one[0]).isEqualTo(rank == 1 ? 1 : 0);
    assertThat(file.getPosition()).isZero();
    file.close();
  }

  @Scenario
  void atTheSharedPointer() throws IOException {
    File file = new File(world, Disk.name("shared"), NEW);
    file.setView(0, INT, INT, "native");
    int rank = world.getRank();
    assertThat(file.writeShared(new int[] {1 << rank}, 1, INT).getCount(INT)).isEqualTo(1);
    file.iWriteShared(MPI.newIntBuffer(1).put(0, 8 << rank), 1, INT).waitFor();
    file.seekShared(-6, MPI.SEEK_END);
    assertThat(Disk.ints("shared")).containsExactlyInAnyOrder(1, 2, 4, 8, 16, 32);
    int[] sum = new int[1];
    IntBuffer second = MPI.newIntBuffer(1);
    file.readShared(sum, 1, INT);
    file.iReadShared(second, 1, INT).waitFor();
    sum[0] += second.get(0);
    world.allReduce(sum, 1, INT, MPI.SUM);
    assertThat(sum).containsExactly(63);
    file.seekShared(2, MPI.SEEK_SET);
    assertThat(file.getPositionShared()).isEqualTo(2);
    file.close();
  }

  @Scenario
  void views() {
    File file = new File(world, Disk.name("views"), NEW);
    assertThat(file.getView().getEType()).isSameAs(MPI.BYTE);
    file.write(new byte[10], 10, MPI.BYTE);
    file.writeShared(new byte[1], 1, MPI.BYTE);
    Datatype vector = Datatype.createVector(2, 1, 3, INT);
    file.setView(6, INT, vector, "external32", MPI.INFO_NULL);
    vector.free();
    assertThat(file.getPosition()).isZero().isEqualTo(file.getPositionShared());
    file.getView().getFileType().free();
    FileView view = file.getView();
    assertThat(view.getDisp()).isEqualTo(6);
    assertThat(view.getEType()).isSameAs(INT);
    assertThat(file.getTypeExtent(view.getFileType())).isEqualTo(4);
    assertThat(view.getDataRep()).isEqualTo("external32");
    assertThat(LongStream.range(0, 4).map(i -> file.getByteOffset(i)))
        .containsExactly(6L, 18L, 22L, 34L);
    file.seek(2, MPI.SEEK_END);
    file.seek(-1, MPI.SEEK_CUR);
    assertThat(file.getPosition()).isEqualTo(2);
    file.close();
    assertThat(new FileView(3, INT, MPI.LONG, "native").getFileType()).isSameAs(MPI.LONG);
  }

  @Scenario
  void external32IsBigEndian() throws IOException {
    File file = new File(MPI.COMM_SELF, Disk.name("external" + world.getRank()), NEW);
    file.setView(0, MPI.BYTE, MPI.BYTE, "external32");
    file.write(new float[] {1, 2}, 1, MPI.FLOAT_COMPLEX);
    file.write(new boolean[] {true}, 1, MPI.BOOLEAN);
    file.write(MPI.newByteBuffer(16).putDouble(0, 3).putInt(8, 4), 1, MPI.DOUBLE_INT);
    char[] letter = new char[1];
    file.readAt(19, letter, 1, MPI.CHAR);
    file.close();
    assertThat(letter).containsExactly((char) 4);
    assertThat(Disk.path("external" + world.getRank()))
        .hasBinaryContent(
            ByteBuffer.allocate(21)
                .putFloat(1)
                .putFloat(2)
                .put((byte) 1)
                .putDouble(3)
                .putInt(4)
                .array());
  }

  @Scenario
  void sequentialAndAppending() throws IOException {
    int[] own = {world.getRank()};
    for (int mode : new int[] {MPI.MODE_CREATE, MPI.MODE_APPEND}) {
      File file =
          new File(world, Disk.name("stream"), mode | MPI.MODE_WRONLY | MPI.MODE_SEQUENTIAL);
      file.writeOrdered(own, 1, INT);
      file.setView(MPI.DISPLACEMENT_CURRENT, INT, INT, "native");
      assertThat(file.getView().getDisp()).isEqualTo(mode == MPI.MODE_CREATE ? 12 : 28);
      file.writeOrdered(new int[] {9}, own[0] == 1 ? 1 : 0, INT);
      file.close();
    }
    assertThat(Disk.ints("stream")).containsExactly(0, 1, 2, 9, 0, 1, 2, 9);
  }

  @Scenario
  void sizes() throws IOException {
    File file = new File(world, Disk.name("sizes"), NEW);
    file.writeOrdered(new int[] {7}, 1, INT);
    file.setSize(8);
    assertThat(file.getSize()).isEqualTo(8);
    file.setSize(12);
    file.preallocate(4);
    assertThat(file.getSize()).isEqualTo(12);
    file.preallocate(3 << 20);
    int[] expected = new int[3 << 18];
    expected[0] = expected[1] = 7;
    assertThat(Disk.ints("sizes")).isEqualTo(expected);
    assertThat(file.readAt(1L << 50, new int[1], 1, INT).getCount(INT)).isZero();
    file.close();
  }

  @Scenario
  void properties() {
    Info info = new Info();
    info.set("access_style", "random");
    int mode = NEW | MPI.MODE_UNIQUE_OPEN;
    File file = new File(world, Disk.name("properties"), mode, info);
    info.set("striping_factor", "4");
    assertThat(file.getInfo().size()).isEqualTo(1);
    file.setInfo(info);
    assertThat(file.getInfo().get("striping_factor")).isEqualTo("4");
    assertThat(file.getAMode()).isEqualTo(mode);
    assertThat(Group.compare(file.getGroup(), world.getGroup())).isEqualTo(MPI.IDENT);
    assertThat(file.getAtomicity()).isFalse();
    file.setAtomicity(true);
    assertThat(file.getAtomicity()).isTrue();
    assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    file.callErrhandler(MPI.ERR_IO);
    file.setErrhandler(MPI.ERRORS_ARE_FATAL);
    assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
    file.close();
  }

  @Scenario
  void deletingLeavesNothing() throws IOException {
    Path directory = Files.createDirectories(Disk.path("empty"));
    File file = new File(world, directory + "/all", NEW | MPI.MODE_DELETE_ON_CLOSE);
    file.setAtomicity(true);
    file.writeShared(new int[1], 1, INT);
    try (Stream<Path> listing = Files.list(directory)) {
      assertThat(listing).containsExactly(directory.resolve("all"));
    }
    world.barrier();
    String own = directory + "/" + world.getRank();
    new File(MPI.COMM_SELF, own, NEW).close();
    File.delete(own);
    new File(MPI.COMM_SELF, own, NEW).close();
    File.delete(own, MPI.INFO_NULL);
    file.close();
    assertThat(directory).isEmptyDirectory();
  }
}

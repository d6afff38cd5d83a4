package dev.weft.tests.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.FileView;
import dev.weft.mpi.ParallelFile;
import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Random views and accesses, against a model of the file in which the ranks take turns. Every rank
 * draws the same numbers, so each keeps the whole model. For any number of ranks.
 */
record RandomAccesses(Communicator world) {
  static final int BATCH = 40;

  private static final long SEED = Long.getLong("seed", 20_261_225);
  private static final int FIRST_VIEW = Integer.getInteger("first-view", 0);
  private static final int VIEWS = Integer.getInteger("views", BATCH);
  private static final int ACCESSES_A_VIEW = 6;

  /** The sizes of the primitives in each etype. */
  private static final int[][] ETYPES = {{1}, {2}, {4}, {8}, {4, 4, 4}, {1, 4, 2}};

  @Scenario
  void matchTheModel() throws IOException {
    for (int i = FIRST_VIEW; i < FIRST_VIEW + VIEWS; i++) {
      Path path = Disk.path("random" + i);
      try (ParallelFile file = ParallelFile.open(world, path, CREATE, READ, WRITE)) {
        Trial trial = new Trial(SEED + world.size() * 1000L + i, file, path);
        for (int access = 0; access < ACCESSES_A_VIEW; access++) {
          trial.access();
        }
      }
    }
  }

  private static Datatype etypeOf(int[] primitives) {
    List<Datatype.Field> fields = new ArrayList<>();
    int offset = 0;
    for (int bytes : primitives) {
      Datatype type =
          switch (bytes) {
            case 1 -> Datatype.BYTE;
            case 2 -> Datatype.SHORT;
            case 4 -> Datatype.INT;
            default -> Datatype.DOUBLE;
          };
      fields.add(new Datatype.Field(offset, 1, type));
      offset += bytes;
    }
    return Datatype.struct(fields.toArray(Datatype.Field[]::new)).resized(offset);
  }

  private final class Trial {
    private final long seed;
    private final Random random;
    private final ParallelFile file;
    private final Path path;
    private final Datatype etype;
    private final int size;
    private final Tiling tiling;
    private final int displacement;

    /** For each byte of an etype in the file, which it is in memory. */
    private final int[] order;

    /** How much of the file the accesses cover: a few bytes, a window, or several rounds. */
    private final int reach;

    private byte[] model;

    Trial(long seed, ParallelFile file, Path path) throws IOException {
      this.seed = seed;
      this.file = file;
      this.path = path;
      random = new Random(seed * 0x9E3779B97F4A7C15L);
      int[] primitives = ETYPES[random.nextInt(ETYPES.length)];
      etype = etypeOf(primitives);
      size = (int) etype.byteSize();
      tiling = Tiling.random(random, etype, world.size());
      displacement = random.nextInt(100);
      reach = new int[] {300, 300, 9_000, 9_000, 200_000, 200_000, 200_000, 0}[random.nextInt(8)];
      ByteOrder byteOrder = random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
      order = new int[size];
      int start = 0;
      for (int bytes : primitives) {
        for (int i = 0; i < bytes; i++) {
          order[start + i] =
              start + (byteOrder.equals(ByteOrder.nativeOrder()) ? i : bytes - 1 - i);
        }
        start += bytes;
      }
      model = bytes(random.nextInt(reach()));
      if (world.rank() == 0) {
        Files.write(path, model);
      }
      file.setView(
          new FileView(displacement, etype, tiling.filetypes().get(world.rank()), byteOrder));
      file.setAtomic(random.nextInt(4) == 0);
    }

    private int reach() {
      return reach > 0 ? reach : (world.size() + 1) << 20;
    }

    void access() throws IOException {
      boolean writes = random.nextBoolean();
      int way = random.nextInt(8);
      for (int rank = 0; rank < world.size(); rank++) {
        int most = (int) ((long) reach() / size * tiling.owned().get(rank).length / tiling.slots());
        int index = random.nextInt(most / 4 + 1);
        int count = random.nextInt(6) == 0 ? 0 : most - random.nextInt(most / 2 + 1);
        int stride = size + (random.nextBoolean() ? 0 : random.nextInt(4));
        byte[] memory = bytes(count * stride);
        Data data = Data.of(memory).as(etype.resized(stride), count);
        if (writes) {
          writeModel(rank, index, count, memory, stride);
        }
        if (rank == world.rank() && writes) {
          write(way, index, data);
        } else if (rank == world.rank()) {
          checkRead(way, index, data, memory, stride);
        }
      }
      world.barrier();
      if (world.rank() == 0) {
        assertThat(Arrays.mismatch(Files.readAllBytes(path), model))
            .as("the first wrong byte of the file, with seed %d in way %d", seed, way)
            .isEqualTo(-1);
      }
      world.barrier();
    }

    private int offsetOf(int rank, int index) {
      return (int) (displacement + tiling.slotOf(rank, index) * size);
    }

    private void writeModel(int rank, int index, int count, byte[] memory, int stride) {
      if (count > 0) {
        model =
            Arrays.copyOf(model, Math.max(model.length, offsetOf(rank, index + count - 1) + size));
      }
      for (int i = 0; i < count; i++) {
        int offset = offsetOf(rank, index + i);
        for (int b = 0; b < size; b++) {
          model[offset + b] = memory[i * stride + order[b]];
        }
      }
    }

    private void checkRead(int way, int index, Data data, byte[] memory, int stride) {
      byte[] expected = memory.clone();
      long bytes = 0;
      for (int i = 0; i < data.count(); i++) {
        int offset = offsetOf(world.rank(), index + i);
        for (int b = 0; b < size && offset + b < model.length; b++, bytes++) {
          expected[i * stride + order[b]] = model[offset + b];
        }
      }
      assertThat(read(way, index, data)).as("seed %d, way %d", seed, way).isEqualTo(bytes / size);
      assertThat(Arrays.mismatch(memory, expected))
          .as("the first wrong byte of the memory, with seed %d in way %d", seed, way)
          .isEqualTo(-1);
    }

    private void write(int way, int index, Data data) {
      file.seek(index);
      switch (way) {
        case 0 -> file.writeAt(index, data);
        case 1 -> file.writeAtAll(index, data);
        case 2 -> file.iwriteAt(index, data).await();
        case 3 -> file.iwriteAtAll(index, data).await();
        case 4 -> file.write(data);
        case 5 -> file.writeAll(data);
        case 6 -> file.iwrite(data).await();
        default -> file.iwriteAll(data).await();
      }
      assertThat(file.position()).isEqualTo(way < 4 ? index : index + data.count());
    }

    private long read(int way, int index, Data data) {
      file.seek(index);
      long count =
          switch (way) {
            case 0 -> file.readAt(index, data);
            case 1 -> file.readAtAll(index, data);
            case 2 -> file.ireadAt(index, data).await().count();
            case 3 -> file.ireadAtAll(index, data).await().count();
            case 4 -> file.read(data);
            case 5 -> file.readAll(data);
            case 6 -> file.iread(data).await().count();
            default -> file.ireadAll(data).await().count();
          };
      assertThat(file.position()).isEqualTo(way < 4 ? index : index + data.count());
      return count;
    }

    private byte[] bytes(int length) {
      byte[] bytes = new byte[length];
      new SplittableRandom(random.nextLong()).nextBytes(bytes);
      return bytes;
    }
  }
}

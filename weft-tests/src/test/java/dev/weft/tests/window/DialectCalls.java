package dev.weft.tests.window;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.Win;

/** The accesses and epochs of Open MPI's dialect. For three ranks. */
record DialectCalls(Intracomm world) {
  @Scenario
  void everyAccessOnBuffers() {
    IntBuffer cells = ints(10, 20, 30, 40);
    Win win = new Win(cells, 4, 1, MPI.INFO_NULL, world);
    IntBuffer old = ints(0, 0, 0, 0, 0);
    win.fence(MPI.MODE_NOPRECEDE);
    win.get(MPI.slice(old, 0), 1, MPI.INT, next(), 0, 1, MPI.INT);
    win.put(ints(11), 1, MPI.INT, next(), 0, 1, MPI.INT);
    win.accumulate(ints(2), 1, MPI.INT, next(), 0, 1, MPI.INT, MPI.PROD);
    win.getAccumulate(
        ints(1), 1, MPI.INT, MPI.slice(old, 1), 1, MPI.INT, next(), 1, 1, MPI.INT, MPI.SUM);
    win.fetchAndOp(null, MPI.slice(old, 2), MPI.INT, next(), 2, MPI.NO_OP);
    win.compareAndSwap(ints(41), ints(40), MPI.slice(old, 3), MPI.INT, next(), 3);
    win.compareAndSwap(ints(42), ints(40), MPI.slice(old, 4), MPI.INT, next(), 3);
    win.fence(MPI.MODE_NOSUCCEED);
    assertThat(array(old)).containsExactly(10, 20, 30, 40, 41);
    assertThat(array(cells)).containsExactly(22, 21, 30, 41);
    world.barrier();

    win.lock(MPI.LOCK_EXCLUSIVE, next(), 0);
    Request.waitAll(
        new Request[] {
          win.rPut(ints(1, 2), 2, MPI.INT, next(), 0, 2, MPI.INT),
          win.rAccumulate(ints(5), 1, MPI.INT, next(), 0, 1, MPI.INT, MPI.SUM),
          win.rGetAccumulate(
              ints(7),
              1,
              MPI.INT,
              MPI.slice(old, 4),
              1,
              MPI.INT,
              next(),
              1,
              1,
              MPI.INT,
              MPI.REPLACE),
          win.rGet(old, 4, MPI.INT, next(), 0, 4, MPI.INT),
          win.rGet(old, 4, MPI.INT, MPI.PROC_NULL, 0, 4, MPI.INT)
        });
    assertThat(array(old)).containsExactly(6, 7, 30, 41, 2);
    win.unlock(next());
    win.free();
  }

  @Scenario
  void everyAccessOnArrays() {
    short[] cells = {10, 20, 30, 40};
    Win win = new Win(cells, 4, 2, MPI.INFO_NULL, world);
    short[][] old = new short[6][2];
    short[] one = {1};
    Datatype type = MPI.SHORT;
    win.lockAll(MPI.MODE_NOCHECK);
    win.get(old[0], 2, type, next(), 1, 1, type);
    win.flushLocal(next());
    assertThat(old[0]).containsExactly(30, 0);
    win.put(one, 1, type, next(), 1, 2, type);
    win.accumulate(one, 1, type, next(), 1, 1, type, MPI.SUM);
    win.getAccumulate(one, 1, type, old[1], 1, type, next(), 1, 1, type, MPI.SUM);
    win.flushLocalAll();
    assertThat(old[1]).containsExactly(2, 0);
    win.fetchAndOp(one, old[2], type, next(), 0, MPI.REPLACE);
    win.flush(next());
    assertThat(old[2]).containsExactly(10, 0);
    win.compareAndSwap(new short[] {-5}, one, old[3], type, next(), 0);
    win.flushAll();
    assertThat(old[3]).containsExactly(1, 0);
    win.rPut(one, 1, type, next(), 1, 1, type).waitFor();
    win.rAccumulate(one, 1, type, next(), 1, 1, type, MPI.SUM).waitFor();
    win.rGetAccumulate(one, 1, type, old[4], 1, type, next(), 1, 1, type, MPI.SUM).waitFor();
    win.rGet(old[5], 2, type, next(), 1, 2, type).waitFor();
    assertThat(old[4]).containsExactly(2, 0);
    assertThat(old[5]).containsExactly(3, 40);
    win.unlockAll();
    world.barrier();
    win.sync();
    assertThat(cells).containsExactly(-5, 20, 3, 40);
    win.free();
  }

  @Scenario
  void postStartCompleteAndWait() {
    int[] cell = new int[1];
    Win win = new Win(cell, 1, 1, MPI.INFO_NULL, world);
    for (int round = 1; round <= 2; round++) {
      win.post(win.getGroup().incl(new int[] {previous()}), 0);
      assertThat(win.test()).isFalse();
      world.barrier();
      win.start(win.getGroup().incl(new int[] {next()}), 0);
      win.put(new int[] {round * world.getRank()}, 1, MPI.INT, next(), 0, 1, MPI.INT);
      win.complete();
      if (round == 1) {
        win.waitFor();
      }
      while (round == 2 && !win.test()) {
        Thread.onSpinWait();
      }
      assertThat(cell).containsExactly(round * previous());
    }
    win.free();
  }

  @Scenario
  void aTargetTypeMayGoBackwards() {
    int[] cells = new int[6];
    Win win = new Win(cells, 6, 1, MPI.INFO_NULL, world);
    win.setErrhandler(MPI.ERRORS_RETURN);
    Datatype backwards = Datatype.createVector(3, 1, -2, MPI.INT);
    backwards.commit();
    win.fence(0);
    win.accumulate(new int[] {1, 2, 3}, 3, MPI.INT, next(), 5, 1, backwards, MPI.SUM);
    assertRefused(
        MPI.ERR_DISP,
        "put reaches from index -1 to 3, but rank 0 has 6 ints in the window",
        () -> win.put(new int[3], 3, MPI.INT, 0, 3, 1, backwards));
    win.fence(0);
    assertThat(cells).containsExactly(0, 3, 0, 2, 0, 1);
    win.free();
  }

  /** A pair has a gap inside it, and there are enough for many batches. */
  @Scenario
  void pairsAndComplexNumbersAreCombinedWhole() {
    int count = 3_001;
    ByteBuffer cells = MPI.newByteBuffer(8 * count + 16);
    cells.putDouble(8 * count, 1);
    ByteBuffer own = MPI.newByteBuffer(8 * count);
    for (int i = 0; i < count; i++) {
      own.putShort(8 * i, (short) (1 + (i + world.getRank()) % 3))
          .putInt(8 * i + 4, world.getRank());
    }
    Win win = new Win(cells, cells.capacity(), 8, MPI.INFO_NULL, world);
    win.fence(0);
    win.accumulate(own, count, MPI.SHORT_INT, 0, 0, count, MPI.SHORT_INT, MPI.MAXLOC);
    win.accumulate(
        new double[] {1, 1}, 1, MPI.DOUBLE_COMPLEX, 0, count, 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
    win.free();
    if (world.getRank() == 0) {
      for (int i = 0; i < count; i++) {
        assertThat(cells.getShort(8 * i)).isEqualTo((short) 3);
        assertThat(cells.getInt(8 * i + 4)).isEqualTo(2 - i % 3);
      }
      assertThat(cells.getDouble(8 * count)).isEqualTo(-2);
      assertThat(cells.getDouble(8 * count + 8)).isEqualTo(2);
    }
  }

  @Scenario
  void lockPutAndUnlockDoNotWaitForTheTargetToCall() {
    IntBuffer cell = ints(0);
    Win win = new Win(cell, 1, 1, MPI.INFO_NULL, world);
    if (world.getRank() == 0) {
      while (cell.get(0) != 2) {
        VarHandle.fullFence();
        Thread.onSpinWait();
      }
    } else if (world.getRank() == 1) {
      for (int value = 1; value <= 2; value++) {
        win.lock(MPI.LOCK_SHARED, 0, 0);
        win.put(ints(value), 1, MPI.INT, 0, 0, 1, MPI.INT);
        win.unlock(0);
      }
    }
    win.free();
    assertThat(cell.get(0)).isEqualTo(world.getRank() == 0 ? 2 : 0);
  }

  @Scenario
  void buffersThatAreDroppedInUseAreKept() {
    int length = 100_000;
    int blocks = 8;
    IntBuffer[] cells = {MPI.newIntBuffer(length * blocks)};
    Win win = new Win(cells[0], length * blocks, length, MPI.INFO_NULL, world);
    WeakReference<IntBuffer> dropped = new WeakReference<>(cells[0]);
    cells[0] = null;
    win.fence(0);
    for (int block = 0; block < blocks; block++) {
      int[] values = new int[length];
      Arrays.fill(values, block);
      win.rPut(ints(values), length, MPI.INT, next(), block, length, MPI.INT).free();
    }
    System.gc();
    win.fence(0);
    int[] expected = IntStream.range(0, length * blocks).map(i -> i / length).toArray();
    assertThat(Arrays.mismatch(array(dropped.get()), expected)).isEqualTo(-1);
    win.free();
  }

  static IntBuffer ints(int... values) {
    return MPI.newIntBuffer(values.length).put(0, values);
  }

  static int[] array(IntBuffer buffer) {
    int[] values = new int[buffer.capacity()];
    buffer.get(0, values);
    return values;
  }

  private int next() {
    return (world.getRank() + 1) % world.getSize();
  }

  private int previous() {
    return (world.getRank() + world.getSize() - 1) % world.getSize();
  }
}

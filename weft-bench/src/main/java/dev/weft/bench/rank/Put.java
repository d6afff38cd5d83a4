package dev.weft.bench.rank;

import java.nio.ByteBuffer;
import mpi.Comm;
import mpi.MPI;
import mpi.Win;

/** Rank 0 puts into a window over rank 1's own memory, and flushes. Rank 1 waits in a barrier. */
final class Put implements Benchmark {
  private final Comm world = MPI.COMM_WORLD;
  private final boolean origin = world.getRank() == 0;
  private final ByteBuffer sent;
  private final ByteBuffer exposed;
  private final Win window;

  Put(int bytes) {
    sent = MPI.newByteBuffer(bytes);
    exposed = MPI.newByteBuffer(bytes);
    window = new Win(exposed, bytes, 1, MPI.INFO_NULL, world);
    window.lockAll(0);
  }

  @Override
  public void prepare(int seed) {
    Pattern.fill(sent, seed, 0);
  }

  @Override
  public int run(int repeats) {
    int bytes = sent.capacity();
    for (int i = 0; origin && i < repeats; i++) {
      window.put(sent, bytes, MPI.BYTE, 1, 0, bytes, MPI.BYTE);
      window.flush(1);
    }
    world.barrier();
    return repeats;
  }

  @Override
  public void verify(int seed) {
    window.sync();
    if (!origin) {
      Pattern.verify(exposed, seed, 0);
    }
  }

  @Override
  public void free() {
    window.unlockAll();
    window.free();
  }
}

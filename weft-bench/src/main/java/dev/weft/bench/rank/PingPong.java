package dev.weft.bench.rank;

import java.nio.ByteBuffer;
import mpi.Comm;
import mpi.MPI;

/** Two ranks send in turn. An operation is half a round trip. */
final class PingPong implements Benchmark {
  private final Comm world = MPI.COMM_WORLD;
  private final int rank = world.getRank();
  private final ByteBuffer sent;
  private final ByteBuffer received;

  PingPong(int bytes, boolean array) {
    sent = array ? ByteBuffer.allocate(bytes) : ByteBuffer.allocateDirect(bytes);
    received = array ? ByteBuffer.allocate(bytes) : ByteBuffer.allocateDirect(bytes);
  }

  @Override
  public void prepare(int seed) {
    Pattern.fill(sent, seed, rank);
  }

  @Override
  public int run(int repeats) {
    Object out = sent.hasArray() ? sent.array() : sent;
    Object in = received.hasArray() ? received.array() : received;
    int bytes = sent.capacity();
    for (int i = 0; i < repeats; i++) {
      if (rank == 0) {
        world.send(out, bytes, MPI.BYTE, 1, 0);
        world.recv(in, bytes, MPI.BYTE, 1, 0);
      } else {
        world.recv(in, bytes, MPI.BYTE, 0, 0);
        world.send(out, bytes, MPI.BYTE, 0, 0);
      }
    }
    return 2 * repeats;
  }

  @Override
  public void verify(int seed) {
    Pattern.verify(received, seed, 1 - rank);
  }
}

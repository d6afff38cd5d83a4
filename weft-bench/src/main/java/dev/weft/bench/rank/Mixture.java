package dev.weft.bench.rank;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;

/**
 * Shows the JIT compiler what a real program would: many kinds of buffer, sizes and calls, over
 * shared memory, TCP and to oneself, all through the same code. Its time is of no interest.
 */
final class Mixture implements Benchmark {
  private static final int REPEATS = 20;
  private static final int COUNT = 8;

  private record Typed(Object buffer, Datatype type) {}

  private final Comm world = MPI.COMM_WORLD;
  private final List<Benchmark> parts = new ArrayList<>();
  private final List<Typed> buffers =
      List.of(
          new Typed(new int[COUNT], MPI.INT),
          new Typed(new long[COUNT], MPI.LONG),
          new Typed(new double[COUNT], MPI.DOUBLE),
          new Typed(new float[COUNT], MPI.FLOAT),
          new Typed(new short[COUNT], MPI.SHORT),
          new Typed(MPI.newIntBuffer(COUNT), MPI.INT),
          new Typed(MPI.newDoubleBuffer(COUNT), MPI.DOUBLE),
          new Typed(MPI.slice(new long[2 * COUNT], COUNT), MPI.LONG));
  private final Endpoint near = Endpoint.open(Map.of("transport", "tcp"));
  private final Endpoint far = Endpoint.open(Map.of("transport", "tcp"));
  private final Peer overTcp = near.peer(far.address());
  private final ByteBuffer sent = ByteBuffer.allocateDirect(COUNT);
  private final ByteBuffer received = ByteBuffer.allocate(COUNT);

  Mixture() {
    for (int bytes : new int[] {1, 100, 5000, 100_000}) {
      parts.add(new PingPong(bytes, /* array= */ true));
      parts.add(new PingPong(bytes, /* array= */ false));
    }
    parts.addAll(List.of(new Stream(300, 0), new AllReduce(4096), new Column(400), new Barrier()));
  }

  @Override
  public void prepare(int seed) {
    parts.forEach(part -> part.prepare(seed));
    Pattern.fill(sent, seed, 0);
  }

  @Override
  public int run(int repeats) {
    parts.forEach(part -> part.run(REPEATS));
    IntStream.range(0, REPEATS).forEach(_ -> sendEachKind());
    return 1;
  }

  private void sendEachKind() {
    int rank = world.getRank();
    for (Typed typed : buffers) {
      for (int peer : new int[] {rank, 1 - rank}) {
        world.send(typed.buffer(), COUNT, typed.type(), peer, 2);
        world.recv(typed.buffer(), COUNT, typed.type(), peer, MPI.ANY_TAG);
      }
      world.allReduce(typed.buffer(), COUNT, typed.type(), MPI.MAX);
    }
    Request sending = overTcp.send(MemorySegment.ofBuffer(sent), 0);
    far.receive(MemorySegment.ofBuffer(received), Match.tag(0)).await();
    sending.await();
  }

  @Override
  public void verify(int seed) {
    parts.forEach(part -> part.verify(seed));
    Pattern.verify(received, seed, 0);
  }

  @Override
  public void free() {
    parts.forEach(Benchmark::free);
    near.close();
    far.close();
  }
}

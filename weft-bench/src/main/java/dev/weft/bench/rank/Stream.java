package dev.weft.bench.rank;

import java.nio.ByteBuffer;
import mpi.Comm;
import mpi.MPI;
import mpi.Request;

/**
 * Rank 0 has a window of sends in flight, each with its own memory, and rank 1 acknowledges each
 * window. An operation is one message.
 */
final class Stream implements Benchmark {
  private static final int LARGE_BYTES = 64 * 1024;

  private final Comm world = MPI.COMM_WORLD;
  private final boolean sending = world.getRank() == 0;
  private final int bytes;
  private final int tag;
  private final ByteBuffer memory;
  private final ByteBuffer[] messages;
  private final Request[] requests;

  /** It takes the tag, and the next for its acknowledgements. */
  Stream(int bytes, int tag) {
    int window = bytes < LARGE_BYTES ? 64 : 8;
    this.bytes = bytes;
    this.tag = tag;
    memory = ByteBuffer.allocateDirect(window * bytes);
    messages = new ByteBuffer[window];
    requests = new Request[window];
    for (int i = 0; i < window; i++) {
      messages[i] = memory.slice(i * bytes, bytes);
    }
  }

  @Override
  public void prepare(int seed) {
    if (sending) {
      Pattern.fill(memory, seed + tag, 0);
    }
  }

  @Override
  public int run(int repeats) {
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (int i = 0; i < messages.length; i++) {
        requests[i] =
            sending
                ? world.iSend(messages[i], bytes, MPI.BYTE, 1, tag)
                : world.iRecv(messages[i], bytes, MPI.BYTE, 0, tag);
      }
      Request.waitAll(requests);
      if (sending) {
        world.recv(null, 0, MPI.BYTE, 1, tag + 1);
      } else {
        world.send(null, 0, MPI.BYTE, 0, tag + 1);
      }
    }
    return repeats * messages.length;
  }

  @Override
  public void verify(int seed) {
    Pattern.verify(memory, seed + tag, 0);
  }
}

package dev.weft.tests.dialect;

import static dev.weft.tests.dialect.Samples.ints;
import static dev.weft.tests.dialect.Samples.peer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** How the dialect reads a buffer argument, and its helpers for buffers. For two ranks. */
record Buffers(Intracomm world) {
  @Scenario
  void positionAndLimitAreIgnoredAndLeftAlone() {
    IntBuffer source = ints(1, 2, 3).position(1).limit(2);
    IntBuffer target = IntBuffer.allocate(3).position(2).limit(2);
    world.sendRecv(source, 3, MPI.INT, peer(), 0, target, 3, MPI.INT, peer(), 0);
    assertThat(target.array()).containsExactly(1, 2, 3);
    assertThat(List.of(source.position(), source.limit(), target.position(), target.limit()))
        .containsExactly(1, 2, 2, 2);
  }

  @Scenario
  void anotherJavaTypeIsReadAsRawBytes() {
    int[] bits = new int[1];
    Status status =
        world.sendRecv(new float[] {1.5f}, 1, MPI.FLOAT, peer(), 0, bits, 4, MPI.PACKED, peer(), 0);
    assertThat(bits).containsExactly(Float.floatToIntBits(1.5f));
    assertThat(status.getCount(MPI.LONG)).isEqualTo(MPI.UNDEFINED);
  }

  @Scenario
  void arraysWorkInPersistentCallsAndMatchedReceives() {
    int[] sent = {5};
    Prequest[] sends = {
      world.sendInit(sent, 1, MPI.INT, peer(), 0),
      world.bSendInit(sent, 1, MPI.INT, peer(), 0),
      world.sSendInit(sent, 1, MPI.INT, peer(), 0),
      world.rSendInit(sent, 1, MPI.INT, peer(), 0),
    };
    int[] received = new int[1];
    Prequest receive = world.recvInit(received, 1, MPI.INT, peer(), 0);
    for (Prequest send : sends) {
      sent[0]++;
      receive.start();
      world.barrier();
      send.start();
      Request.waitAll(new Request[] {send, receive});
      assertThat(received).isEqualTo(sent);
    }

    world.bSend(new int[] {42}, 1, MPI.INT, peer(), 0);
    Message message = new Message();
    message.mProbe(peer(), 0, world);
    message.imRecv(received, 1, MPI.INT).waitFor();
    assertThat(received).containsExactly(42);
  }

  @Scenario
  void unusedBuffersMayBeAnything() {
    int[] all = {0, 0};
    boolean isRoot = world.getRank() == 0;
    world.bcast("nothing", 0, MPI.INT, 0);
    world.gather(new int[] {7}, 1, MPI.INT, isRoot ? all : "unused", 1, MPI.INT, 0);
    world.scatter(isRoot ? all : null, 1, MPI.INT, all, 1, MPI.INT, 0);
    world.reduce(all, isRoot ? all : null, 1, MPI.INT, MPI.SUM, 0);
    assertThat(all[0]).isEqualTo(isRoot ? 14 : 7);
  }

  @Scenario
  void slicesCountFromIndexZero() {
    List<Buffer> slices =
        List.of(
            MPI.slice(MPI.newByteBuffer(5), 2), MPI.slice(new byte[5], 2),
            MPI.slice(MPI.newCharBuffer(5), 2), MPI.slice(new char[5], 2),
            MPI.slice(MPI.newShortBuffer(5), 2), MPI.slice(new short[5], 2),
            MPI.slice(MPI.newIntBuffer(5), 2), MPI.slice(new int[5], 2),
            MPI.slice(MPI.newLongBuffer(5), 2), MPI.slice(new long[5], 2),
            MPI.slice(MPI.newFloatBuffer(5), 2), MPI.slice(new float[5], 2),
            MPI.slice(MPI.newDoubleBuffer(5), 2), MPI.slice(new double[5], 2));
    assertThat(slices).extracting(Buffer::capacity).containsOnly(3);
    assertThat(MPI.slice(ByteBuffer.allocate(2), 1).order()).isEqualTo(ByteOrder.nativeOrder());
    assertThat(MPI.newDoubleBuffer(1).order()).isEqualTo(ByteOrder.nativeOrder());

    IntBuffer original = ints(1, 2, 3, 4).position(1).limit(1);
    assertThat(MPI.slice(original, 2)).isEqualTo(ints(3, 4));
    assertThat(List.of(original.position(), original.limit())).containsExactly(2, 4);
  }
}

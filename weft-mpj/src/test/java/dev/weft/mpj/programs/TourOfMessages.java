package dev.weft.mpj.programs;

import static dev.weft.mpj.programs.Tour.countFrom;
import static dev.weft.mpj.programs.Tour.ints;
import static dev.weft.mpj.programs.Tour.outcome;
import static dev.weft.mpj.programs.Tour.rank;
import static dev.weft.mpj.programs.Tour.show;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Sends and receives. Each even rank has the next as its partner. */
final class TourOfMessages {
  private static final Intracomm WORLD = MPI.COMM_WORLD;
  private static final int PARTNER = rank() ^ 1;
  private static final boolean SENDS = rank() % 2 == 0;

  private record Point(int x, String name) implements Serializable {}

  private TourOfMessages() {}

  static void run() {
    MPI.Buffer_attach(ByteBuffer.allocate(10_000));
    baseTypes();
    modes();
    objects();
    liberties();
    picking();
    persistent();
    MPI.Buffer_detach();
  }

  private static void baseTypes() {
    pass(MPI.BYTE, new byte[] {1, -2, 3}, new byte[5]);
    pass(MPI.CHAR, "abc".toCharArray(), "-----".toCharArray());
    pass(MPI.SHORT, new short[] {1, -2, 3}, new short[5]);
    pass(MPI.BOOLEAN, new boolean[] {true, false, true}, new boolean[5]);
    pass(MPI.INT, ints(1, -2, 3), new int[5]);
    pass(MPI.LONG, new long[] {1, Long.MIN_VALUE, 3}, new long[5]);
    pass(MPI.FLOAT, new float[] {1, -2.5f, 3}, new float[5]);
    pass(MPI.DOUBLE, new double[] {1, Double.NaN, 3}, new double[5]);
    pass(MPI.OBJECT, new String[] {"a", null, "c"}, new String[5]);
  }

  private static void pass(Datatype type, Object sent, Object received) {
    if (SENDS) {
      WORLD.Send(sent, 1, 2, type, PARTNER, 7);
      return;
    }
    Status probed = WORLD.Probe(PARTNER, MPI.ANY_TAG);
    int count = WORLD.Iprobe(PARTNER, 7).Get_count(type);
    Status status = WORLD.Recv(received, 2, 3, type, MPI.ANY_SOURCE, MPI.ANY_TAG);
    show("probed", probed.source, probed.tag, probed.Get_count(type), count);
    show("received", received, status.source, status.tag, status.Test_cancelled());
    show("counted", status.Get_count(type), status.Get_elements(type));
    status.free();
  }

  private static void modes() {
    int[] got = new int[8];
    Request[] receives = new Request[got.length];
    Arrays.setAll(receives, i -> WORLD.Irecv(got, i, 1, MPI.INT, PARTNER, i));
    WORLD.Barrier();
    int[] data = countFrom(10 * rank(), got.length);
    WORLD.Send(data, 0, 1, MPI.INT, PARTNER, 0);
    WORLD.Ssend(data, 1, 1, MPI.INT, PARTNER, 1);
    WORLD.Bsend(data, 2, 1, MPI.INT, PARTNER, 2);
    WORLD.Rsend(data, 3, 1, MPI.INT, PARTNER, 3);
    Status sent = WORLD.Isend(data, 4, 1, MPI.INT, PARTNER, 4).Wait();
    WORLD.Issend(data, 5, 1, MPI.INT, PARTNER, 5).Wait();
    WORLD.Ibsend(data, 6, 1, MPI.INT, PARTNER, 6).Wait();
    WORLD.Irsend(data, 7, 1, MPI.INT, PARTNER, 7).Wait();
    Status[] all = Request.Waitall(receives);
    show("modes", got, all[7].source, all[7].tag, sent.source, sent.tag);

    int next = (rank() + 1) % 4;
    int previous = (rank() + 3) % 4;
    Status status = WORLD.Sendrecv(data, 1, 2, MPI.INT, next, 1, got, 3, 2, MPI.INT, previous, 1);
    show("Sendrecv", got, status.source, status.count, status.numEls);
    status = WORLD.Sendrecv_replace(data, 2, 3, MPI.INT, next, 2, previous, 2);
    show("Sendrecv_replace", data, status.source, status.tag);
    Object[] names = {"rank " + rank()};
    WORLD.Sendrecv_replace(names, 0, 1, MPI.OBJECT, next, 2, previous, 2);
    show("objects replaced", names);
  }

  private static void objects() {
    int[] shared = {rank()};
    Object[] sent = {new Point(rank(), "p"), shared, shared, new ArrayList<>(List.of(1, 2))};
    Object[] got = new Object[4];
    Request receive = WORLD.Irecv(got, 0, 4, MPI.OBJECT, PARTNER, 0);
    Request send = WORLD.Isend(sent, 0, 4, MPI.OBJECT, PARTNER, 0);
    shared[0] = -1;
    Request.Waitall(new Request[] {send, receive});
    show("objects", got, ((int[]) got[1]).equals(got[2]));

    int[][] rows = {countFrom(rank(), 2), countFrom(rank(), 300_000), null};
    WORLD.Sendrecv(rows, 1, 1, MPI.OBJECT, PARTNER, 0, rows, 2, 1, MPI.OBJECT, PARTNER, 0);
    show("rows", rows[2].length, rows[2][299_999]);
  }

  /** What MPI forbids, and programs for MPJ Express do. */
  private static void liberties() {
    int[] large = countFrom(rank(), 200_000);
    Request send = WORLD.Isend(large, 0, large.length, MPI.INT, PARTNER, -7);
    Arrays.fill(large, -1);
    WORLD.Barrier();
    Status status = WORLD.Recv(large, 0, 2 * large.length, MPI.INT, PARTNER, -7);
    send.Wait();
    show("changed after Isend", large[199_999], status.tag, status.Get_count(MPI.INT));

    show("wrong array", outcome(() -> WORLD.Isend(new long[1], 0, 1, MPI.INT, PARTNER, 0)));
    show("wrong rank", outcome(() -> WORLD.Isend(new int[1], 0, 1, MPI.INT, -1, 0)));
    send = WORLD.Isend(large, 0, 3, MPI.INT, PARTNER, 1);
    show("too long", outcome(() -> WORLD.Recv(large, 0, 2, MPI.INT, PARTNER, 1)));
    send.Wait();
  }

  /** A rank sends to itself, so that it knows what is done. */
  private static void picking() {
    int[] got = new int[5];
    Request[] all = new Request[got.length];
    Arrays.setAll(all, i -> WORLD.Irecv(got, i, 1, MPI.INT, rank(), i));
    show("none yet", all[0].Test(), Request.Testany(all), Request.Testall(all), all[0].Is_null());
    show("not some", Request.Testsome(all).length, WORLD.Iprobe(rank(), 9));
    sendToSelf(3);
    show("Waitany", Request.Waitany(all).index, all[3].Is_null(), all[3].Wait().tag);
    sendToSelf(1);
    show("Waitsome", Arrays.stream(Request.Waitsome(all)).map(it -> it.index).toList());
    sendToSelf(4);
    show("Testany", Request.Testany(all).index);
    sendToSelf(2);
    show("Testsome", Arrays.stream(Request.Testsome(all)).map(it -> it.tag).toList());
    sendToSelf(0);
    show("Testall", Arrays.stream(Request.Testall(all)).map(it -> it.tag).toList(), got);
    show("all null", Request.Testany(all), all[0].Test().source, Request.Waitall(new Request[1]));
  }

  private static void sendToSelf(int tag) {
    WORLD.Isend(ints(10 + tag), 0, 1, MPI.INT, rank(), tag).Wait();
  }

  private static void persistent() {
    int[] data = new int[4];
    int[] got = new int[4];
    Prequest[] receives = new Prequest[4];
    Arrays.setAll(receives, i -> WORLD.Recv_init(got, i, 1, MPI.INT, PARTNER, i));
    Prequest[] sends = {
      WORLD.Send_init(data, 0, 1, MPI.INT, PARTNER, 0),
      WORLD.Ssend_init(data, 1, 1, MPI.INT, PARTNER, 1),
      WORLD.Bsend_init(data, 2, 1, MPI.INT, PARTNER, 2),
      WORLD.Rsend_init(data, 3, 1, MPI.INT, PARTNER, 3)
    };
    show("prepared", sends[0].Is_null());
    System.arraycopy(countFrom(10 * rank(), 4), 0, data, 0, 4);
    Prequest.Startall(receives);
    WORLD.Barrier();
    for (Prequest send : sends) {
      send.Start();
      send.Wait();
    }
    Request.Waitall(receives);
    show("persistent", got, sends[0].Is_null());
  }
}

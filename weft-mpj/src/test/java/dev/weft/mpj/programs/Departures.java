package dev.weft.mpj.programs;

import static dev.weft.mpj.programs.Tour.countFrom;
import static dev.weft.mpj.programs.Tour.ints;
import static dev.weft.mpj.programs.Tour.rank;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import mpi.Cartcomm;
import mpi.Comm;
import mpi.Datatype;
import mpi.GraphParms;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.ShiftParms;
import mpi.Status;
import mpi.User_function;

/** Checks, on four ranks, what MPJ Express lacks, gets wrong or words in another way. */
public final class Departures {
  private static final Intracomm WORLD = MPI.COMM_WORLD;

  private Departures() {}

  public static void main(String[] args) {
    refuses("Rank at", "comes before MPI.Init", WORLD::Rank);
    check(List.of(MPI.initThread(MPI.THREAD_SINGLE, args.length, args)), List.of("own"));
    refuses("Init at", "may be called only once", () -> MPI.Init(args));
    environment();
    noRank();
    requests();
    packing();
    types();
    offsets();
    reductions();
    intercommunicator();
    badArguments();
    badObjects();
    MPI.Finalize();
    refuses("Barrier at", "comes after MPI.Finalize", WORLD::Barrier);
    System.out.println("rank " + rank() + " has passed");
  }

  private static void environment() {
    WORLD.Attr_delete(MPI.TAG_UB);
    int highest = (Integer) WORLD.Attr_get(MPI.TAG_UB);
    for (int tag : ints(highest, MPI.ANY_TAG, -100_000_000, Integer.MAX_VALUE)) {
      check(WORLD.Sendrecv_replace(null, 0, 0, MPI.INT, rank(), tag, rank(), tag).tag, tag);
    }
    check(WORLD.Attr_get(99), null);
    check(MPI.Errorhandler_get(), MPI.ERRORS_RETURN);
    check(MPI.Wtick() > 0 && MPI.Wtick() < 1e-6, true);
    Comm part = WORLD.Split(rank() == 1 ? MPI.UNDEFINED : 0, 0);
    check(Objects.equals(part, MPI.COMM_NULL), rank() == 1);
    int[] dims = new int[2];
    Cartcomm.Dims_create(10, dims);
    check(dims, ints(5, 2));
    check(new Status().Get_count(MPI.INT) + new GraphParms().edges.length, 0);
    check(new MPI() {}.getClass().getSuperclass(), MPI.class);
  }

  private static void noRank() {
    WORLD.Send(new Object[1], 0, 1, MPI.OBJECT, MPI.PROC_NULL, 0);
    check(WORLD.Recv(new int[1], 0, 1, MPI.INT, MPI.PROC_NULL, 0).source, MPI.PROC_NULL);
    check(WORLD.Recv(new Object[1], 0, 1, MPI.OBJECT, MPI.PROC_NULL, 0).Get_count(MPI.OBJECT), 0);
    Cartcomm line = WORLD.Create_cart(ints(4), new boolean[1], false);
    ShiftParms shift = line.Shift(0, 1);
    int[] value = {rank() + 10};
    line.Sendrecv_replace(value, 0, 1, MPI.INT, shift.rank_dest, 0, shift.rank_source, 0);
    check(value[0], Math.max(10, rank() + 9));
  }

  private static void requests() {
    for (Datatype type : List.of(MPI.INT, MPI.OBJECT)) {
      Request receive = WORLD.Irecv(null, 0, 0, type, rank(), 0);
      receive.Cancel();
      check(receive.Wait().Test_cancelled(), true);
    }
    Request[] none = {null, MPI.REQUEST_NULL};
    check(Request.Waitany(none).index, MPI.UNDEFINED);
    check(Request.Waitsome(none).length, 0);
    check(WORLD.Sendrecv_replace(null, 0, 0, MPI.INT, rank(), 0, rank(), 0).index, MPI.UNDEFINED);

    // Both ranks send first, and each as much as MPJ Express lets go without a receive.
    byte[] large = new byte[128 * 1024];
    WORLD.Send(large, 0, large.length, MPI.BYTE, rank() ^ 1, 0);
    check(WORLD.Recv(large, 0, large.length, MPI.BYTE, rank() ^ 1, 0).count, large.length);

    String[] word = new String[2];
    Prequest send = WORLD.Send_init(word, 0, 1, MPI.OBJECT, rank(), 0);
    Prequest receive = WORLD.Recv_init(word, 1, 1, MPI.OBJECT, rank(), 0);
    for (String next : List.of("one", "two")) {
      word[0] = next;
      Prequest.Startall(new Prequest[] {send, receive});
      refuses("Start at", "still active", send::Start);
      Request.Waitall(new Request[] {send, receive});
      check(word[1], next);
    }
  }

  private static void packing() {
    Datatype odd = Datatype.Vector(2, 1, 2, MPI.DOUBLE);
    byte[] bytes = new byte[WORLD.Pack_size(1, MPI.INT) + WORLD.Pack_size(1, odd)];
    int end = WORLD.Pack(ints(0, rank()), 1, 1, MPI.INT, bytes, 0);
    check(WORLD.Pack(new double[] {1, 2, 3}, 0, 1, odd, bytes, end), 20);
    WORLD.Bcast(bytes, 0, bytes.length, MPI.PACKED, 3);
    int[] root = new int[1];
    double[] two = new double[2];
    WORLD.Unpack(bytes, WORLD.Unpack(bytes, 0, root, 0, 1, MPI.INT), two, 0, 2, MPI.DOUBLE);
    check(root[0], 3);
    check(two, new double[] {1, 3});
    refuses("Pack at", "holds 20", () -> WORLD.Pack(two, 0, 2, MPI.DOUBLE, bytes, 5));
    refuses(
        "Pack at", "not MPI.OBJECT", () -> WORLD.Pack(new Object[1], 0, 1, MPI.OBJECT, bytes, 0));
  }

  private static void types() {
    for (Datatype base : List.of(MPI.INT, MPI.OBJECT)) {
      // Columns of a matrix of 2 by 4, which start one element apart.
      Datatype[] parts = {Datatype.Vector(2, 1, 4, base), MPI.UB};
      Datatype column = Datatype.Struct(ints(1, 1), ints(0, 1), parts);
      boolean ofInts = base.equals(MPI.INT);
      Object own = ofInts ? ints(rank(), rank() + 4) : new Object[] {rank(), rank() + 4};
      Object matrix = ofInts ? new int[8] : new Object[8];
      WORLD.Allgatherv(own, 0, 2, base, matrix, 0, ints(1, 1, 1, 1), countFrom(0, 4), column);
      check(matrix, ofInts ? countFrom(0, 8) : IntStream.range(0, 8).boxed().toArray());
    }
    Object[] picked = new Object[5];
    Datatype[] parts = {MPI.OBJECT, Datatype.Indexed(ints(1, 1), ints(2, 0), MPI.OBJECT)};
    Datatype odd = Datatype.Struct(ints(1, 1), ints(0, 1), parts);
    WORLD.Sendrecv(
        new String[] {"a", "b", "c"}, 0, 3, MPI.OBJECT, rank(), 0, picked, 1, 1, odd, rank(), 0);
    check(picked, new Object[] {null, "a", "c", null, "b"});
    int[] pairs = new int[8];
    Datatype blocks = Datatype.Vector(2, 2, 3, MPI.INT);
    WORLD.Sendrecv(countFrom(0, 12), 1, 2, blocks, rank(), 0, pairs, 0, 8, MPI.INT, rank(), 0);
    check(pairs, ints(1, 2, 4, 5, 6, 7, 9, 10));
    WORLD.Allgatherv(
        countFrom(2 * rank(), 2),
        0,
        1,
        MPI.INT2,
        pairs,
        0,
        ints(1, 1, 1, 1),
        countFrom(0, 4),
        MPI.INT2);
    check(pairs, countFrom(0, 8));
    Datatype marked = Datatype.Struct(ints(1, 1), ints(-3, 2), new Datatype[] {MPI.LB, MPI.INT});
    check(ints(marked.Lb(), Datatype.Contiguous(2, marked).Ub()), ints(-3, 9));
    Status status = WORLD.Sendrecv_replace(pairs, 0, 3, MPI.INT, rank(), 0, rank(), 0);
    check(ints(status.Get_count(MPI.INT2), status.Get_count(MPI.LONG)), ints(MPI.UNDEFINED, 0));
    int[] own = new int[1];
    WORLD.Scatter(
        rank() == 0 ? pairs : null, 0, 1, rank() == 0 ? MPI.INT : MPI.NULL, own, 0, 1, MPI.INT, 0);
    check(own[0], rank());
  }

  private static void offsets() {
    for (Datatype type : List.of(MPI.INT, MPI.OBJECT)) {
      Function<int[], Object> array =
          values -> type.equals(MPI.INT) ? values : IntStream.of(values).boxed().toArray();
      Object own = array.apply(new int[3]);
      WORLD.Scatter(array.apply(countFrom(10, 5)), 1, 1, type, own, 2, 1, type, 3);
      check(own, array.apply(ints(0, 0, 11 + rank())));
      Object all = array.apply(new int[5]);
      WORLD.Gather(own, 2, 1, type, all, 1, 1, type, 1);
      check(all, array.apply(rank() == 1 ? ints(0, 11, 12, 13, 14) : new int[5]));
      WORLD.Allgather(own, 2, 1, type, all, 1, 1, type);
      check(all, array.apply(ints(0, 11, 12, 13, 14)));
    }
  }

  /** Writes two numbers or words one after the other, so that the order shows. */
  private static final class Join extends User_function {
    @Override
    public void Call(Object in, int inOffset, Object inOut, int offset, int count, Datatype type) {
      for (int i = 0; i < count; i++) {
        String joined = "" + Array.get(in, inOffset + i) + Array.get(inOut, offset + i);
        Array.set(inOut, offset + i, inOut instanceof String[] ? joined : Integer.valueOf(joined));
      }
    }
  }

  private static void reductions() {
    Op join = new Op(new Join(), false);
    int[] got = new int[3];
    WORLD.Reduce(ints(0, rank() + 1), 1, got, 2, 1, MPI.INT, join, 2);
    check(got, ints(0, 0, rank() == 2 ? 1234 : 0));
    WORLD.Scan(ints(0, rank() + 1), 1, got, 1, 1, MPI.INT, join);
    check(got[1], ints(1, 12, 123, 1234)[rank()]);
    WORLD.Allreduce(ints(0, rank()), 1, got, 2, 1, MPI.INT, MPI.SUM);
    check(got[2], 6);
    WORLD.Reduce_scatter(countFrom(rank(), 5), 1, got, 1, ints(1, 1, 1, 1), MPI.INT, join);
    check(got[1], ints(1234, 2345, 3456, 4567)[rank()]);
    WORLD.Reduce_scatter(countFrom(rank(), 7), 1, got, 0, ints(2, 0, 3, 1), MPI.INT, MPI.SUM);
    check(got[0], ints(10, 0, 18, 30)[rank()]);
    WORLD.Allreduce(ints(3 << rank()), 0, got, 0, 1, MPI.INT, MPI.BOR);
    WORLD.Allreduce(ints(3 << rank()), 0, got, 1, 1, MPI.INT, MPI.BXOR);
    check(ints(got[0], got[1]), ints(0b11111, 0b10001));
    String[] words = {"a" + rank(), "b" + rank(), "c" + rank(), "d" + rank()};
    String[] word = new String[1];
    WORLD.Reduce_scatter(words, 0, word, 0, ints(1, 1, 1, 1), MPI.OBJECT, join);
    check(word[0], "x0x1x2x3".replace('x', "abcd".charAt(rank())));
    WORLD.Allreduce(ints(rank() / 2, 9 - rank()), 0, got, 1, 1, MPI.INT2, MPI.MAXLOC);
    check(ints(got[1], got[2]), ints(1, 6));
    WORLD.Allreduce(null, 0, null, 0, 0, MPI.INT, join);
  }

  private static void intercommunicator() {
    Intracomm side = WORLD.Split(rank() == 3 ? 1 : 0, 0);
    Intercomm bridge = (Intercomm) WORLD.Create_intercomm(side, 0, rank() == 3 ? 0 : 3, 5).clone();
    check(bridge.Test_inter(), true);
    check(ints(bridge.Size(), bridge.Remote_size()), rank() == 3 ? ints(1, 3) : ints(3, 1));
    check(
        Group.Compare(bridge.Remote_group(), Group.Difference(WORLD.Group(), side.Group())),
        MPI.IDENT);
    if (rank() == 2) {
      bridge.Send(new String[] {"over"}, 0, 1, MPI.OBJECT, 0, 0);
    } else if (rank() == 3) {
      check(bridge.Recv(new String[1], 0, 1, MPI.OBJECT, MPI.ANY_SOURCE, 0).source, 2);
    }
    check(bridge.Merge(rank() != 3).Rank(), (rank() + 1) % 4);
    side.Free();
    refuses("Barrier at", "has been closed", side::Barrier);
    Intracomm without = WORLD.Create(MPI.GROUP_EMPTY);
    refuses("Barrier at", "that this rank is not in", without::Barrier);
  }

  private static void badArguments() {
    int[] two = new int[2];
    refuses(
        "Send at",
        "needs 2 ints from index 1, but the array holds 2",
        () -> WORLD.Send(two, 1, 2, MPI.INT, 0, 0));
    refuses("Send at", "an offset of at least 0", () -> WORLD.Send(two, -1, 1, MPI.INT, 0, 0));
    refuses("Send at", "rows as MPI.OBJECT", () -> WORLD.Send(new int[1][1], 0, 1, MPI.INT, 0, 0));
    refuses("Send at", "an array of objects", () -> WORLD.Send(two, 0, 1, MPI.OBJECT, 0, 0));
    refuses("Send at", "a datatype, but was given null", () -> WORLD.Send(two, 0, 1, null, 0, 0));
    refuses("Send at", "MPI.NULL", () -> WORLD.Send(two, 0, 1, MPI.NULL, 0, 0));
    refuses("Send at", "a tag is from", () -> WORLD.Send(two, 0, 1, MPI.INT, 0, 2_000_000_001));
    refuses("Send at", "destination -2", () -> WORLD.Send(two, 0, 1, MPI.INT, MPI.ANY_SOURCE, 0));
    refuses(
        "Recv at",
        "source -1, but world has ranks 0 to 3",
        () -> WORLD.Recv(two, 0, 1, MPI.INT, -1, 0));
    refuses("Isend at", "a count of at least 0", () -> WORLD.Isend(two, 0, -1, MPI.INT, 0, 0));
    refuses("Send_init at", "destination 4", () -> WORLD.Send_init(two, 0, 1, MPI.INT, 4, 0));
    refuses(
        "Allgatherv at",
        "needs 4 counts",
        () -> WORLD.Allgatherv(two, 0, 1, MPI.INT, two, 0, two, two, MPI.INT));
    refuses("Allreduce at", "INT2", () -> WORLD.Allreduce(two, 0, two, 0, 2, MPI.INT, MPI.MINLOC));
    refuses(
        "Vector at",
        "larger than any array",
        () -> Datatype.Vector(3, 1, Integer.MAX_VALUE, MPI.INT));
    refuses("Contiguous at", "at least 0", () -> Datatype.Contiguous(-1, MPI.INT));
    refuses("Incl at", "rank 1 twice", () -> WORLD.Group().Incl(ints(1, 1)));
  }

  /** Each leaves nobody waiting, and the communicator fit for the next. */
  private static void badObjects() {
    Object[] room = new Object[4];
    Object[] bad = {rank() == 1 ? new Object() : "fine"};
    String why = "java.lang.Object is not Serializable";
    refuses("Bcast at", why, () -> WORLD.Bcast(bad, 0, 1, MPI.OBJECT, 1));
    refuses(
        "Allgather at", why, () -> WORLD.Allgather(bad, 0, 1, MPI.OBJECT, room, 0, 1, MPI.OBJECT));
    if (rank() < 2) {
      int other = rank() ^ 1;
      refuses(
          "Sendrecv at",
          why,
          () -> WORLD.Sendrecv(bad, 0, 1, MPI.OBJECT, other, 0, room, 0, 1, MPI.OBJECT, other, 0));
      String[] next = {"next"};
      WORLD.Sendrecv_replace(next, 0, 1, MPI.OBJECT, other, 0, other, 0);
      check(next[0], "next");
    }
    if (rank() == 1) {
      refuses("Send at", why, () -> WORLD.Send(bad, 0, 1, MPI.OBJECT, 0, 0));
      for (int i = 0; i < 4; i++) {
        WORLD.Send(new String[] {"a", "b"}, 0, 2, MPI.OBJECT, 0, 0);
      }
    } else if (rank() == 0) {
      refuses("Recv at", why, () -> WORLD.Recv(room, 0, 1, MPI.OBJECT, 1, 0));
      refuses("Recv at", "has room for 1", () -> WORLD.Recv(room, 0, 1, MPI.OBJECT, 1, 0));
      refuses("Recv at", "the array holds 4", () -> WORLD.Recv(room, 3, 2, MPI.OBJECT, 1, 0));
      refuses(
          "Recv at",
          "go into a java.lang.Long[]",
          () -> WORLD.Recv(new Long[2], 0, 2, MPI.OBJECT, 1, 0));
      check(WORLD.Recv(room, 2, 99, MPI.OBJECT, 1, 0).count, 2);
    }
    refuses(
        "Scan at",
        "cannot apply SUM to objects",
        () -> WORLD.Scan(room, 0, room, 0, 1, MPI.OBJECT, MPI.SUM));
  }

  private static void check(Object actual, Object expected) {
    if (!Objects.deepEquals(actual, expected)) {
      throw new AssertionError("differ: " + Arrays.deepToString(new Object[] {actual, expected}));
    }
  }

  private static void refuses(String call, String cause, Runnable work) {
    try {
      work.run();
    } catch (MPIException refusal) {
      String message = refusal.getMessage();
      if (message.contains(call + " Departures.java:") && message.contains(cause)) {
        return;
      }
      throw refusal;
    }
    throw new AssertionError("not refused: " + call + " " + cause);
  }
}

package dev.weft.mpj.programs;

import static dev.weft.mpj.programs.Tour.countFrom;
import static dev.weft.mpj.programs.Tour.ints;
import static dev.weft.mpj.programs.Tour.rank;
import static dev.weft.mpj.programs.Tour.show;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.User_function;

/** Collectives of primitives and of objects. */
final class TourOfCollectives {
  private static final Intracomm WORLD = MPI.COMM_WORLD;
  private static final int ROOT = 2;
  private static final int[] COUNTS = {1, 2, 3, 1};
  private static final int[] PLACES = {0, 2, 5, 9};

  private TourOfCollectives() {}

  static void run() {
    move(MPI.INT, () -> countFrom(100 * rank(), 14), () -> new int[14]);
    move(
        MPI.OBJECT,
        () ->
            IntStream.of(countFrom(100 * rank(), 14)).mapToObj(i -> "s" + i).toArray(String[]::new),
        () -> new String[14]);
    operators();
    locations();
    functions();
    liberties();
  }

  private static void move(Datatype type, Supplier<Object> data, Supplier<Object> blank) {
    int own = COUNTS[rank()];
    Object got = data.get();
    WORLD.Bcast(got, 1, 2, type, ROOT);
    show("Bcast", got);
    got = blank.get();
    WORLD.Gather(data.get(), 1, 2, type, got, 0, 2, type, ROOT);
    show("Gather", rank() == ROOT ? got : null);
    got = blank.get();
    WORLD.Gatherv(data.get(), 1, own, type, got, 3, COUNTS, PLACES, type, ROOT);
    show("Gatherv", rank() == ROOT ? got : null);
    got = blank.get();
    WORLD.Scatter(data.get(), 0, 2, type, got, 0, 2, type, ROOT);
    show("Scatter", got);
    got = blank.get();
    WORLD.Scatterv(data.get(), 1, COUNTS, PLACES, type, got, 3, own, type, ROOT);
    show("Scatterv", got);
    got = blank.get();
    WORLD.Allgather(data.get(), 1, 2, type, got, 0, 2, type);
    show("Allgather", got);
    got = blank.get();
    WORLD.Allgatherv(data.get(), 1, own, type, got, 3, COUNTS, PLACES, type);
    show("Allgatherv", got);
    got = blank.get();
    WORLD.Alltoall(data.get(), 1, 2, type, got, 3, 2, type);
    show("Alltoall", got);
    got = blank.get();
    int[] each = {own, own, own, own};
    WORLD.Alltoallv(data.get(), 1, COUNTS, PLACES, type, got, 1, each, ints(0, 3, 6, 9), type);
    show("Alltoallv", got);
  }

  private static void operators() {
    for (Op op : List.of(MPI.SUM, MPI.PROD, MPI.MIN, MPI.MAX, MPI.BAND)) {
      int[] data = {rank() + 4, 7 - 3 * rank()};
      int[] all = new int[2];
      int[] atRoot = new int[2];
      int[] sofar = new int[2];
      WORLD.Allreduce(data.clone(), 0, all, 0, 2, MPI.INT, op);
      WORLD.Reduce(data.clone(), 0, atRoot, 0, 2, MPI.INT, op, ROOT);
      WORLD.Scan(data.clone(), 0, sofar, 0, 2, MPI.INT, op);
      show("reduced", all, rank() == ROOT ? atRoot : null, sofar);
    }
    for (Op op : List.of(MPI.LAND, MPI.LOR, MPI.LXOR)) {
      boolean[] all = new boolean[3];
      WORLD.Allreduce(new boolean[] {true, rank() == 1, false}, 0, all, 0, 3, MPI.BOOLEAN, op);
      show("logical", (Object) all);
    }
    int[] part = new int[2];
    WORLD.Reduce_scatter(countFrom(1, 4), 0, part, 0, ints(1, 1, 1, 1), MPI.INT, MPI.SUM);
    show("Reduce_scatter", (Object) part);
  }

  private static void locations() {
    short value = (short) ints(5, 9, 2, 7)[rank()];
    short index = (short) rank();
    for (Op op : List.of(MPI.MINLOC, MPI.MAXLOC)) {
      locate(op, MPI.SHORT2, new short[] {value, index}, new short[2]);
      locate(op, MPI.INT2, new int[] {value, index}, new int[2]);
      locate(op, MPI.LONG2, new long[] {value, index}, new long[2]);
      locate(op, MPI.FLOAT2, new float[] {value, index}, new float[2]);
      locate(op, MPI.DOUBLE2, new double[] {value, index}, new double[2]);
    }
  }

  private static void locate(Op op, Datatype type, Object own, Object best) {
    WORLD.Allreduce(own, 0, best, 0, 1, type, op);
    show("located", best);
  }

  /** Keeps the greatest numbers of two sorted arrays, and so must see them whole. */
  private static final class Greatest extends User_function {
    @Override
    public void Call(Object in, int inOffset, Object inOut, int offset, int count, Datatype type) {
      int[] both =
          IntStream.concat(
                  Arrays.stream((int[]) in, inOffset, inOffset + count),
                  Arrays.stream((int[]) inOut, offset, offset + count))
              .sorted()
              .toArray();
      System.arraycopy(both, count, inOut, offset, count);
    }
  }

  private static final class Longest extends User_function {
    @Override
    public void Call(Object in, int inOffset, Object inOut, int offset, int count, Datatype type) {
      Object other = ((Object[]) in)[inOffset];
      if (other.toString().length() > ((Object[]) inOut)[offset].toString().length()) {
        ((Object[]) inOut)[offset] = other;
      }
    }
  }

  private static void functions() {
    Op greatest = new Op(new Greatest(), true);
    int[] best = new int[40_000];
    WORLD.Allreduce(
        countFrom(1000 * rank(), best.length), 0, best, 0, best.length, MPI.INT, greatest);
    show("greatest", best[0], Arrays.hashCode(best));
    greatest.free();

    Op longest = new Op(new Longest(), true);
    Object[] words = {List.of("bb", "a", "dddd", "ccc").get(rank())};
    Object[] all = new Object[1];
    Object[] atRoot = new Object[1];
    Object[] sofar = new Object[1];
    WORLD.Allreduce(words, 0, all, 0, 1, MPI.OBJECT, longest);
    WORLD.Reduce(words, 0, atRoot, 0, 1, MPI.OBJECT, longest, 0);
    WORLD.Scan(words, 0, sofar, 0, 1, MPI.OBJECT, longest);
    show("longest", all, rank() == 0 ? atRoot : null, sofar);
  }

  private static void liberties() {
    int[] block = new int[2];
    WORLD.Scatter(countFrom(0, 16), 0, 4, MPI.INT, block, 0, 2, MPI.INT, 0);
    show("recvcount counts", (Object) block);

    int[] both = countFrom(10 * rank(), 4);
    WORLD.Gather(both, 0, 1, MPI.INT, both, 0, 1, MPI.INT, 0);
    show("one array twice", rank() == 0 ? Arrays.toString(both) : "");

    int[] row = {1};
    Object[] got = new Object[1];
    WORLD.Scatter(new Object[] {row, row, row, row}, 0, 1, MPI.OBJECT, got, 0, 1, MPI.OBJECT, 0);
    show("own block is no copy", row.equals(got[0]));
  }
}

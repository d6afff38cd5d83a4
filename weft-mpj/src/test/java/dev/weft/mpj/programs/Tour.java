package dev.weft.mpj.programs;

import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;

/** Prints, on four ranks, the results on which Weft and MPJ Express are to agree. */
public final class Tour {
  private Tour() {}

  public static void main(String[] args) {
    boolean before = MPI.Initialized();
    String[] own = MPI.Init(args);
    show("arguments", args, own, before, MPI.Initialized());
    environment();
    TourOfMessages.run();
    TourOfTypes.run();
    TourOfCollectives.run();
    TourOfGroups.run();
    MPI.Finalize();
    show("afterwards", MPI.Initialized(), MPI.COMM_WORLD.Size());
  }

  private static void environment() {
    show("ranks", MPI.ANY_SOURCE, MPI.ANY_TAG, MPI.PROC_NULL, MPI.UNDEFINED, MPI.HOST, MPI.IO);
    show("others", MPI.TAG_UB, MPI.BSEND_OVERHEAD, MPI.GRAPH, MPI.CART, MPI.GROUP_NULL == null);
    show("levels", MPI.THREAD_SINGLE, MPI.THREAD_FUNNELED, MPI.THREAD_SERIALIZED);
    show("threads", MPI.THREAD_MULTIPLE, MPI.queryThread(), MPI.isMainThread());
    show("host", MPI.Get_processor_name().isEmpty());
    show("epoch", Math.abs(MPI.Wtime() - System.currentTimeMillis() / 1e3) < 60);
    show("empty", MPI.EMPTY_STATUS.source, MPI.EMPTY_STATUS.tag, MPI.REQUEST_NULL.Is_null());
    show("self", MPI.COMM_SELF.Rank(), MPI.COMM_SELF.Size(), MPI.GROUP_EMPTY.Size());
    RuntimeException plain = new MPIException();
    Throwable cause = new MPIException(new MPIException("why")).getCause();
    show("exceptions", plain.getMessage(), cause.getMessage());
  }

  static int rank() {
    return MPI.COMM_WORLD.Rank();
  }

  static int[] ints(int... values) {
    return values;
  }

  /** So many ints, from one on. */
  static int[] countFrom(int first, int count) {
    return IntStream.range(first, first + count).toArray();
  }

  static void show(String name, Object... values) {
    System.out.println("@ " + name + " at " + rank() + ": " + Arrays.deepToString(values));
  }

  /** "refused" if the call throws the dialect's exception. */
  static String outcome(Runnable call) {
    try {
      call.run();
      return "done";
    } catch (MPIException refusal) {
      return "refused";
    }
  }
}

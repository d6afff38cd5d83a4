package mpi;

import dev.weft.mpi.boot.Machine;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.type.Element;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The start and the end of a program, and the constants. Most of those are not final, because they
 * are not in MPJ Express, and a class that assigns one must still link.
 */
@Face
public class MPI {
  private static final int EVERY_THREAD = 4;
  private static final int LEADING_ARGUMENTS = 3;

  /** What makes the time since 1970 out of {@link System#nanoTime}. */
  private static final long EPOCH_NANOS =
      System.currentTimeMillis() * 1_000_000 - System.nanoTime();

  /** All the ranks of the job. */
  public static Intracomm COMM_WORLD = MpjJob.WORLD;

  /** This rank alone. */
  public static Comm COMM_SELF = MpjJob.SELF;

  /** Null, which is what a rank gets that is left out of a split or a topology. */
  public static @Nullable Comm COMM_NULL = null;

  /** The group without members. */
  public static Group GROUP_EMPTY = new Group(Members.of(new long[0]));

  /** Stands for no group, and has no members. No call returns it. */
  public static Group GROUP_NULL = new Group(Members.of(new long[0]));

  /** A request that has nothing to wait for. */
  public static Request REQUEST_NULL = new Request(null);

  /** A status with any source, any tag and no elements. */
  public static Status EMPTY_STATUS = Status.empty();

  /** An element of a {@code byte[]}. */
  public static Datatype BYTE = Datatype.basic(Element.BYTE);

  /** An element of a {@code char[]}. */
  public static Datatype CHAR = Datatype.basic(Element.CHAR);

  /** An element of a {@code short[]}. */
  public static Datatype SHORT = Datatype.basic(Element.SHORT);

  /** An element of a {@code boolean[]}. */
  public static Datatype BOOLEAN = Datatype.basic(Element.BOOLEAN);

  /** An element of an {@code int[]}. */
  public static Datatype INT = Datatype.basic(Element.INT);

  /** An element of a {@code long[]}. */
  public static Datatype LONG = Datatype.basic(Element.LONG);

  /** An element of a {@code float[]}. */
  public static Datatype FLOAT = Datatype.basic(Element.FLOAT);

  /** An element of a {@code double[]}. */
  public static Datatype DOUBLE = Datatype.basic(Element.DOUBLE);

  /** A serializable element of any array of references, such as a row of an {@code int[][]}. */
  public static Datatype OBJECT = Datatype.basic(Element.OBJECT);

  /** An element of a {@code byte[]} that {@link Comm#Pack} has filled. */
  public static Datatype PACKED = Datatype.basic(Element.BYTE);

  /** Two shorts, a value and its index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static Datatype SHORT2 = Datatype.Contiguous(2, SHORT);

  /** Two ints, a value and its index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static Datatype INT2 = Datatype.Contiguous(2, INT);

  /** Two longs, a value and its index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static Datatype LONG2 = Datatype.Contiguous(2, LONG);

  /** Two floats, a value and its index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static Datatype FLOAT2 = Datatype.Contiguous(2, FLOAT);

  /** Two doubles, a value and its index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static Datatype DOUBLE2 = Datatype.Contiguous(2, DOUBLE);

  /** Marks the lower bound in {@link Datatype#Struct}. */
  public static Datatype LB = Datatype.marker(/* isLower= */ true, /* isUpper= */ false);

  /** Marks the upper bound in {@link Datatype#Struct}. */
  public static Datatype UB = Datatype.marker(/* isLower= */ false, /* isUpper= */ true);

  /** No datatype, for an argument that does not matter at this rank. */
  public static Datatype NULL = Datatype.marker(/* isLower= */ false, /* isUpper= */ false);

  /** The greatest. */
  public static Op MAX = new Op(Operator.MAX);

  /** The least. */
  public static Op MIN = new Op(Operator.MIN);

  /** The sum. */
  public static Op SUM = new Op(Operator.SUM);

  /** The product. */
  public static Op PROD = new Op(Operator.PRODUCT);

  /** Whether all are true. */
  public static Op LAND = new Op(Operator.LOGICAL_AND);

  /** Whether any is true. */
  public static Op LOR = new Op(Operator.LOGICAL_OR);

  /** Whether an odd number are true. */
  public static Op LXOR = new Op(Operator.LOGICAL_XOR);

  /** The bits that all have. */
  public static Op BAND = new Op(Operator.AND);

  /** The bits that any has. */
  public static Op BOR = new Op(Operator.OR);

  /** The bits that an odd number have. */
  public static Op BXOR = new Op(Operator.XOR);

  /** The pair with the greatest value, and among those the least index. */
  public static Op MAXLOC = new Op(new MpjLocation(-1), true);

  /** The pair with the least value, and among those the least index. */
  public static Op MINLOC = new Op(new MpjLocation(1), true);

  /** Lets a receive take a message from any rank. */
  public static int ANY_SOURCE = MpjCodes.ANY;

  /** Lets a receive take a message with any tag. */
  public static int ANY_TAG = MpjCodes.ANY;

  /** No rank: a send to it or a receive from it does nothing. */
  public static int PROC_NULL = MpjCodes.PROC_NULL;

  /** Stands for a rank, an index, a count, a colour or a topology that there is not. */
  public static int UNDEFINED = MpjCodes.UNDEFINED;

  /** What a buffered send needs beside its data. */
  public static int BSEND_OVERHEAD = 0;

  /** The topology of a {@link Graphcomm}. */
  public static int GRAPH = Graphcomm.TOPOLOGY;

  /** The topology of a {@link Cartcomm}. */
  public static int CART = Cartcomm.TOPOLOGY;

  /** The key of the highest tag, for {@link Comm#Attr_get}. */
  public static int TAG_UB = 0;

  /** Is 0, as in MPJ Express, where programs use it for the first rank. */
  public static int HOST = 0;

  /** Is 0, as in MPJ Express. */
  public static int IO = 0;

  /** The program has one thread. */
  public static int THREAD_SINGLE = 1;

  /** Only the main thread calls. */
  public static int THREAD_FUNNELED = 2;

  /** One thread calls at a time. */
  public static int THREAD_SERIALIZED = 3;

  /** Any thread calls at any time. */
  public static int THREAD_MULTIPLE = EVERY_THREAD;

  /** The same communicator, or groups with the same members in the same order. */
  public static final int IDENT = 0;

  /** The same members in another order. */
  public static final int SIMILAR = 1;

  /** Different members. */
  public static final int UNEQUAL = 2;

  /** Different communicators with the same members in the same order. */
  public static final int CONGRUENT = 3;

  /** An error ends the job with status 1. */
  public static Errhandler ERRORS_ARE_FATAL = Errhandler.FATAL;

  /** An error is thrown, which is the default. */
  public static Errhandler ERRORS_RETURN = Errhandler.RETURN;

  /** Everything here is static, but some programs extend this class. */
  public MPI() {}

  /**
   * Joins the job.
   *
   * @return the arguments, less the rank, the size and the device that the launcher has put first
   */
  public static String[] Init(String @Nullable [] args) throws MPIException {
    MpjJob.start();
    if (args == null) {
      return new String[0];
    }
    boolean hasLeading =
        args.length >= LEADING_ARGUMENTS
            && Arrays.asList("smpdev", "niodev", "hybdev", "mxdev", "native")
                .contains(args[LEADING_ARGUMENTS - 1]);
    return Arrays.copyOfRange(args, hasLeading ? LEADING_ARGUMENTS : 0, args.length);
  }

  /** As {@link #Init}. Whichever level is required, the program gets {@link #THREAD_MULTIPLE}. */
  public static String[] initThread(int required, int argc, String @Nullable [] argv) {
    return Init(argv);
  }

  /** Always {@link #THREAD_MULTIPLE}. */
  public static int queryThread() {
    return EVERY_THREAD;
  }

  /** Whether the calling thread is the one that called {@link #Init}. */
  public static boolean isMainThread() {
    return MpjJob.running().isOpener();
  }

  /** Whether {@link #Init} has been called, and {@link #Finalize} has not. */
  public static boolean Initialized() throws MPIException {
    return MpjJob.isRunning();
  }

  /** Leaves the job, once all ranks have come here. */
  public static void Finalize() throws MPIException {
    MpjJob.finish();
  }

  /** The name of this rank's host. */
  public static String Get_processor_name() throws MPIException {
    return Machine.name();
  }

  /** Seconds since 1970, by a clock that never goes back. */
  public static double Wtime() {
    return (EPOCH_NANOS + System.nanoTime()) / 1e9;
  }

  /** The least step of {@link #Wtime}, in seconds. */
  public static double Wtick() {
    return Math.ulp(Wtime());
  }

  /** Leaves the buffer alone: a buffered send takes what it needs from the heap. */
  public static void Buffer_attach(ByteBuffer buffer) throws MPIException {
    MpjJob.required(buffer, "a buffer");
  }

  /** Returns at once, since no message lies in an attached buffer. */
  public static void Buffer_detach() throws MPIException {}

  /** Says what every later error of this rank does. */
  public static void Errorhandler_set(Errhandler errhandler) throws MPIException {
    MpjJob.handleWith(MpjJob.required(errhandler, "an error handler"));
  }

  /** What an error does at present. */
  public static Errhandler Errorhandler_get() throws MPIException {
    return MpjJob.handler();
  }
}

package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The constants, start-up and shut-down, and helpers for buffers. */
@Face
public final class MPI {
  /** The thread level of a program with one thread. */
  public static final int THREAD_SINGLE = 0;

  /** The thread level at which only the main thread makes calls. */
  public static final int THREAD_FUNNELED = 1;

  /** The thread level at which one thread at a time makes calls. */
  public static final int THREAD_SERIALIZED = 2;

  /** The thread level at which any thread makes calls at any time. */
  public static final int THREAD_MULTIPLE = 3;

  /** The source of a receive that takes a message from any rank. */
  public static final int ANY_SOURCE = -1;

  /** The tag of a receive that takes a message with any tag. */
  public static final int ANY_TAG = -1;

  /** No rank: a send to it, or a receive from it, is complete at once. */
  public static final int PROC_NULL = -2;

  /** No rank, index, count or colour. */
  public static final int UNDEFINED = -32766;

  /** The major version of the MPI standard that this API follows. */
  public static final int VERSION = 3;

  /** The minor version of the MPI standard that this API follows. */
  public static final int SUBVERSION = 1;

  /** The bytes that a program adds for each message when it sizes an attached buffer. */
  public static final int BSEND_OVERHEAD = 128;

  /** One more than the length of the longest name of a handle. */
  public static final int MAX_OBJECT_NAME = 64;

  /** The topology of a graph that every rank knows whole. */
  public static final int GRAPH = 2;

  /** The topology of a distributed graph. */
  public static final int DIST_GRAPH = 3;

  /** The topology of a grid. */
  public static final int CART = 1;

  /** The result of comparing a communicator with itself, or two groups that are equal. */
  public static final int IDENT = 0;

  /** The result of comparing two communicators with the same members in the same order. */
  public static final int CONGRUENT = 1;

  /** The result of comparing the same members in different orders. */
  public static final int SIMILAR = 2;

  /** The result of comparing different members. */
  public static final int UNEQUAL = 3;

  /** The key of the attribute that holds the largest tag. */
  public static final int TAG_UB = 0;

  /** The key of the attribute that holds the rank of the host process. */
  public static final int HOST = 1;

  /** The key of the attribute that holds a rank which can do input and output. */
  public static final int IO = 2;

  /** The key of the attribute that says whether the ranks share a clock. */
  public static final int WTIME_IS_GLOBAL = 3;

  /** The key of the attribute that says which of the job's programs this rank runs. */
  public static final int APPNUM = 4;

  /** The key of the attribute that holds the largest error code. */
  public static final int LASTUSEDCODE = 5;

  /** The key of the attribute that says how many ranks can usefully run. */
  public static final int UNIVERSE_SIZE = 6;

  /** The key of the attribute that holds a window's memory. */
  public static final int WIN_BASE = 7;

  /** The key of the attribute that holds a window's size. */
  public static final int WIN_SIZE = 8;

  /** The key of the attribute that holds a window's unit of displacement. */
  public static final int WIN_DISP_UNIT = 9;

  /** What the root passes as the root in a collective on an intercommunicator. */
  public static final int ROOT = -4;

  /** No key of any attribute. */
  public static final int KEYVAL_INVALID = -1;

  /** The room that the name of a port needs. */
  public static final int MAX_PORT_NAME = 1024;

  /** The room that the name of a data representation needs. */
  public static final int MAX_DATAREP_STRING = 128;

  /** The length of the longest key of an {@link Info}. */
  public static final int MAX_INFO_KEY = 36;

  /** The length of the longest value of an {@link Info}. */
  public static final int MAX_INFO_VAL = 256;

  /** The order of an array whose last index varies fastest. */
  public static final int ORDER_C = 0;

  /** The order of an array whose first index varies fastest. */
  public static final int ORDER_FORTRAN = 1;

  /** A dimension that is dealt out in one block for each rank. */
  public static final int DISTRIBUTE_BLOCK = 0;

  /** A dimension whose blocks are dealt to the ranks in turn. */
  public static final int DISTRIBUTE_CYCLIC = 1;

  /** A dimension that is not dealt out. */
  public static final int DISTRIBUTE_NONE = 2;

  /** The default size of a distribution's blocks. */
  public static final int DISTRIBUTE_DFLT_DARG = -1;

  /** Creates a file if there is none. */
  public static final int MODE_CREATE = 1;

  /** Opens a file for reading only. */
  public static final int MODE_RDONLY = 2;

  /** Opens a file for writing only. */
  public static final int MODE_WRONLY = 4;

  /** Opens a file for reading and writing. */
  public static final int MODE_RDWR = 8;

  /** Deletes a file when it is closed. */
  public static final int MODE_DELETE_ON_CLOSE = 16;

  /** Promises that nobody else has a file open. */
  public static final int MODE_UNIQUE_OPEN = 32;

  /** Makes it an error to create a file that exists. */
  public static final int MODE_EXCL = 64;

  /** Starts the file pointers at the end of a file. */
  public static final int MODE_APPEND = 128;

  /** Promises that a file is accessed in order only. */
  public static final int MODE_SEQUENTIAL = 256;

  /** The displacement of a view that starts at the shared file pointer. */
  public static final int DISPLACEMENT_CURRENT = -54278278;

  /** Seeks from the start of the view. */
  public static final int SEEK_SET = 600;

  /** Seeks from the file pointer. */
  public static final int SEEK_CUR = 602;

  /** Seeks from the end of the file. */
  public static final int SEEK_END = 604;

  /** Asserts that no lock conflicts, or that the other side of an epoch is known to be ready. */
  public static final int MODE_NOCHECK = 1;

  /** Asserts that a fence completes no access. */
  public static final int MODE_NOPRECEDE = 2;

  /** Asserts that nobody will write to this rank's window before the next synchronization. */
  public static final int MODE_NOPUT = 4;

  /** Asserts that this rank has not written to its window since the last synchronization. */
  public static final int MODE_NOSTORE = 8;

  /** Asserts that no access follows a fence. */
  public static final int MODE_NOSUCCEED = 16;

  /** A lock on a window that one rank holds alone. */
  public static final int LOCK_EXCLUSIVE = 1;

  /** A lock on a window that many ranks may hold. */
  public static final int LOCK_SHARED = 2;

  /** The error code that means no error. */
  public static final int SUCCESS = 0;

  /** The error class of a bad buffer. */
  public static final int ERR_BUFFER = 1;

  /** The error class of a bad count. */
  public static final int ERR_COUNT = 2;

  /** The error class of a bad datatype. */
  public static final int ERR_TYPE = 3;

  /** The error class of a bad tag. */
  public static final int ERR_TAG = 4;

  /** The error class of a bad communicator. */
  public static final int ERR_COMM = 5;

  /** The error class of a bad rank. */
  public static final int ERR_RANK = 6;

  /** The error class of a bad request. */
  public static final int ERR_REQUEST = 7;

  /** The error class of a bad root. */
  public static final int ERR_ROOT = 8;

  /** The error class of a bad group. */
  public static final int ERR_GROUP = 9;

  /** The error class of a bad operator. */
  public static final int ERR_OP = 10;

  /** The error class of a bad or missing topology. */
  public static final int ERR_TOPOLOGY = 11;

  /** The error class of bad dimensions. */
  public static final int ERR_DIMS = 12;

  /** The error class of a bad argument that has no class of its own. */
  public static final int ERR_ARG = 13;

  /** The error class of a failure of unknown cause. */
  public static final int ERR_UNKNOWN = 14;

  /** The error class of a message that is longer than its receive. */
  public static final int ERR_TRUNCATE = 15;

  /** The error class of a failure that has no class of its own. */
  public static final int ERR_OTHER = 16;

  /** The error class of a fault in the library. */
  public static final int ERR_INTERN = 17;

  /** The error class of failures whose codes are in the statuses. */
  public static final int ERR_IN_STATUS = 18;

  /** The error class of a request that has neither failed nor completed. */
  public static final int ERR_PENDING = 19;

  /** The error class of a denied permission. */
  public static final int ERR_ACCESS = 20;

  /** The error class of a bad mode for opening a file. */
  public static final int ERR_AMODE = 21;

  /** The error class of a bad assertion for a window. */
  public static final int ERR_ASSERT = 22;

  /** The error class of a bad file name. */
  public static final int ERR_BAD_FILE = 23;

  /** The error class of a bad base address. */
  public static final int ERR_BASE = 24;

  /** The error class of a failed conversion of data. */
  public static final int ERR_CONVERSION = 25;

  /** The error class of a bad displacement. */
  public static final int ERR_DISP = 26;

  /** The error class of a data representation that is defined twice. */
  public static final int ERR_DUP_DATAREP = 27;

  /** The error class of a file that exists already. */
  public static final int ERR_FILE_EXISTS = 28;

  /** The error class of a file that is in use. */
  public static final int ERR_FILE_IN_USE = 29;

  /** The error class of a bad file handle. */
  public static final int ERR_FILE = 30;

  /** The error class of a bad key for an info. */
  public static final int ERR_INFO_KEY = 31;

  /** The error class of a key that an info does not have. */
  public static final int ERR_INFO_NOKEY = 32;

  /** The error class of a bad value for an info. */
  public static final int ERR_INFO_VALUE = 33;

  /** The error class of a bad info. */
  public static final int ERR_INFO = 34;

  /** The error class of any other failure of input or output. */
  public static final int ERR_IO = 35;

  /** The error class of a bad key for an attribute. */
  public static final int ERR_KEYVAL = 36;

  /** The error class of a bad kind of lock. */
  public static final int ERR_LOCKTYPE = 37;

  /** The error class of a service name that is not published. */
  public static final int ERR_NAME = 38;

  /** The error class of a lack of memory. */
  public static final int ERR_NO_MEM = 39;

  /** The error class of ranks that disagree about a collective call. */
  public static final int ERR_NOT_SAME = 40;

  /** The error class of a full storage device. */
  public static final int ERR_NO_SPACE = 41;

  /** The error class of a file that does not exist. */
  public static final int ERR_NO_SUCH_FILE = 42;

  /** The error class of a bad port. */
  public static final int ERR_PORT = 43;

  /** The error class of an exceeded quota. */
  public static final int ERR_QUOTA = 44;

  /** The error class of a write to a read-only file. */
  public static final int ERR_READ_ONLY = 45;

  /** The error class of conflicting accesses to a window. */
  public static final int ERR_RMA_CONFLICT = 46;

  /** The error class of a window that is synchronized wrongly. */
  public static final int ERR_RMA_SYNC = 47;

  /** The error class of a service name that cannot be published or withdrawn. */
  public static final int ERR_SERVICE = 48;

  /** The error class of a bad size. */
  public static final int ERR_SIZE = 49;

  /** The error class of ranks that could not be started. */
  public static final int ERR_SPAWN = 50;

  /** The error class of an unknown data representation. */
  public static final int ERR_UNSUPPORTED_DATAREP = 51;

  /** The error class of an operation that the handle does not allow. */
  public static final int ERR_UNSUPPORTED_OPERATION = 52;

  /** The error class of a bad window. */
  public static final int ERR_WIN = 53;

  /** The error class of a peer that has aborted. */
  public static final int ERR_PROC_ABORTED = 74;

  /** The error class of a peer that has died. */
  public static final int ERR_PROC_FAILED = 75;

  /** The error class of a revoked communicator. */
  public static final int ERR_REVOKED = 77;

  /** The bound of the predefined error codes. */
  public static final int ERR_LASTCODE = 92;

  /** Is never raised. It is there for programs that name it. */
  public static final int ERR_SYSRESOURCE = 0;

  /** No datatype. */
  public static final Datatype DATATYPE_NULL =
      Datatype.predefined("MPI_DATATYPE_NULL", (TypeMap) null);

  /** A {@code byte}, which reduces as unsigned. */
  public static final Datatype BYTE = Datatype.predefined("MPI_BYTE", Element.UNSIGNED_BYTE);

  /** A {@code char}. */
  public static final Datatype CHAR = Datatype.predefined("MPI_CHAR", Element.CHAR);

  /** A {@code short}. */
  public static final Datatype SHORT = Datatype.predefined("MPI_SHORT", Element.SHORT);

  /** A {@code boolean}. */
  public static final Datatype BOOLEAN = Datatype.predefined("MPI_BOOLEAN", Element.BOOLEAN);

  /** An {@code int}. */
  public static final Datatype INT = Datatype.predefined("MPI_INT", Element.INT);

  /** A {@code long}. */
  public static final Datatype LONG = Datatype.predefined("MPI_LONG", Element.LONG);

  /** A {@code float}. */
  public static final Datatype FLOAT = Datatype.predefined("MPI_FLOAT", Element.FLOAT);

  /** A {@code double}. */
  public static final Datatype DOUBLE = Datatype.predefined("MPI_DOUBLE", Element.DOUBLE);

  /** A byte of packed data. */
  public static final Datatype PACKED = Datatype.predefined("MPI_PACKED", Element.UNSIGNED_BYTE);

  /** Two {@code float}s, for a {@link FloatComplex}. */
  public static final Datatype FLOAT_COMPLEX =
      Datatype.predefined("MPI_FLOAT_COMPLEX", TypeMap.complex(Element.FLOAT));

  /** Two {@code double}s, for a {@link DoubleComplex}. */
  public static final Datatype DOUBLE_COMPLEX =
      Datatype.predefined("MPI_DOUBLE_COMPLEX", TypeMap.complex(Element.DOUBLE));

  /** An {@code int} and an index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype INT2 = Datatype.pair("MPI_2INT", Element.INT);

  /** A {@code short} and an index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype SHORT_INT = Datatype.pair("MPI_SHORT_INT", Element.SHORT);

  /** A {@code long} and an index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype LONG_INT = Datatype.pair("MPI_LONG_INT", Element.LONG);

  /** A {@code float} and an index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype FLOAT_INT = Datatype.pair("MPI_FLOAT_INT", Element.FLOAT);

  /** A {@code double} and an index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype DOUBLE_INT = Datatype.pair("MPI_DOUBLE_INT", Element.DOUBLE);

  /** Reads and writes the elements of {@link #INT2}. */
  public static final Int2 int2 = new Int2();

  /** Reads and writes the elements of {@link #SHORT_INT}. */
  public static final ShortInt shortInt = new ShortInt();

  /** Reads and writes the elements of {@link #LONG_INT}. */
  public static final LongInt longInt = new LongInt();

  /** Reads and writes the elements of {@link #FLOAT_INT}. */
  public static final FloatInt floatInt = new FloatInt();

  /** Reads and writes the elements of {@link #DOUBLE_INT}. */
  public static final DoubleInt doubleInt = new DoubleInt();

  /** The larger operand. */
  public static final Op MAX = new Op(Operator.MAX);

  /** The smaller operand. */
  public static final Op MIN = new Op(Operator.MIN);

  /** The sum. */
  public static final Op SUM = new Op(Operator.SUM);

  /** The product. */
  public static final Op PROD = new Op(Operator.PRODUCT);

  /** Logical and. */
  public static final Op LAND = new Op(Operator.LOGICAL_AND);

  /** Bitwise and. */
  public static final Op BAND = new Op(Operator.AND);

  /** Logical or. */
  public static final Op LOR = new Op(Operator.LOGICAL_OR);

  /** Bitwise or. */
  public static final Op BOR = new Op(Operator.OR);

  /** Logical exclusive or. */
  public static final Op LXOR = new Op(Operator.LOGICAL_XOR);

  /** Bitwise exclusive or. */
  public static final Op BXOR = new Op(Operator.XOR);

  /** The smaller value of two pairs, with the lowest index that has it. */
  public static final Op MINLOC = new Op(Operator.MIN_LOCATION);

  /** The larger value of two pairs, with the lowest index that has it. */
  public static final Op MAXLOC = new Op(Operator.MAX_LOCATION);

  /** In a window: overwrites the target. */
  public static final Op REPLACE = new Op(Operator.REPLACE);

  /** In a window: leaves the target as it is. */
  public static final Op NO_OP = new Op(Operator.NO_OP);

  /** Makes an error end the job, with its class as the exit status. */
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(/* fatal= */ true);

  /** The same as {@link #ERRORS_ARE_FATAL}. */
  public static final Errhandler ERRORS_ABORT = new Errhandler(/* fatal= */ true);

  /** Makes an error throw an {@link MPIException}. */
  public static final Errhandler ERRORS_RETURN = new Errhandler(/* fatal= */ false);

  /** The group with no members. */
  public static final Group GROUP_EMPTY = new Group(Members.EMPTY);

  /** No info. */
  public static final Info INFO_NULL = new Info(null);

  /** How this process was started. */
  public static final Info INFO_ENV = Info.ofEnvironment();

  /** No request: waiting for it returns at once. */
  public static final Request REQUEST_NULL = new Request(null, null);

  /** All ranks of the job. */
  public static final Intracomm COMM_WORLD = new Intracomm(null, ERRORS_ARE_FATAL);

  /** This rank alone. */
  public static final Intracomm COMM_SELF = new Intracomm(null, ERRORS_ARE_FATAL);

  private MPI() {}

  /** Joins the job, and returns a copy of the arguments. */
  public static String[] Init(String @Nullable [] args) throws MPIException {
    // Java programs call this and then use threads, whatever the standard says.
    Lifecycle.start(THREAD_SINGLE, /* promisesOneThread= */ false);
    return args == null ? new String[0] : args.clone();
  }

  /**
   * Joins the job, and returns the level asked for. Every level is as safe as the highest, but
   * below {@link #THREAD_SERIALIZED} the proof of a deadlock disregards threads that have never
   * made a call.
   */
  public static int InitThread(String @Nullable [] args, int required) throws MPIException {
    Lifecycle.start(required, /* promisesOneThread= */ required < THREAD_SERIALIZED);
    return required;
  }

  /** Waits until every rank has called it, and leaves the job. */
  public static void Finalize() throws MPIException {
    Lifecycle.finish();
  }

  /** Whether this rank has joined the job, even if it has left since. */
  public static boolean isInitialized() throws MPIException {
    return Lifecycle.hasStarted();
  }

  /** Whether this rank has left the job. */
  public static boolean isFinalized() throws MPIException {
    return Lifecycle.hasFinished();
  }

  /** The thread level that was asked for. */
  public static int queryThread() throws MPIException {
    return Lifecycle.threadLevel();
  }

  /** Whether this is the thread that joined the job. */
  public static boolean isThreadMain() throws MPIException {
    return Lifecycle.running().isOpener();
  }

  /** Seconds since some moment in the past. */
  public static double wtime() throws MPIException {
    return Lifecycle.nanoTime() / 1e9;
  }

  /** The resolution of {@link #wtime}, in seconds. */
  public static double wtick() throws MPIException {
    return 1e-9;
  }

  /** The version of the MPI standard that this API follows. */
  public static Version getVersion() {
    return new Version(VERSION, SUBVERSION);
  }

  /** The name and version of this library. */
  public static String getLibVersion() {
    String version = MPI.class.getPackage().getImplementationVersion();
    return version == null ? "Weft" : "Weft " + version;
  }

  /** The name of this host. */
  public static String getProcessorName() throws MPIException {
    try {
      // Java's own way asks the name service, which may be slow or not know the host.
      Path kernel = Path.of("/proc/sys/kernel/hostname");
      return Files.isReadable(kernel)
          ? Files.readString(kernel).strip()
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException failure) {
      throw new MPIException(failure);
    }
  }

  /** Tells a profiler something. MPI defines it to do nothing in a library that has none. */
  public static void pControl(int level, @Nullable Object obj) {
    Lifecycle.running();
  }

  /** Notes a buffer for buffered sends. They copy to the heap, so its size never limits them. */
  public static void attachBuffer(byte[] buffer) throws MPIException {
    Lifecycle.attach(buffer);
  }

  /** Returns the attached buffer, or null if there is none. */
  public static byte @Nullable [] detachBuffer() throws MPIException {
    return Lifecycle.detach();
  }

  /** A direct buffer in the machine's byte order, as all of these are. */
  public static ByteBuffer newByteBuffer(int capacity) {
    return direct(capacity, Byte.BYTES);
  }

  /** A direct buffer of so many {@code char}s, in the machine's byte order. */
  public static CharBuffer newCharBuffer(int capacity) {
    return direct(capacity, Character.BYTES).asCharBuffer();
  }

  /** A direct buffer of so many {@code short}s, in the machine's byte order. */
  public static ShortBuffer newShortBuffer(int capacity) {
    return direct(capacity, Short.BYTES).asShortBuffer();
  }

  /** A direct buffer of so many {@code int}s, in the machine's byte order. */
  public static IntBuffer newIntBuffer(int capacity) {
    return direct(capacity, Integer.BYTES).asIntBuffer();
  }

  /** A direct buffer of so many {@code long}s, in the machine's byte order. */
  public static LongBuffer newLongBuffer(int capacity) {
    return direct(capacity, Long.BYTES).asLongBuffer();
  }

  /** A direct buffer of so many {@code float}s, in the machine's byte order. */
  public static FloatBuffer newFloatBuffer(int capacity) {
    return direct(capacity, Float.BYTES).asFloatBuffer();
  }

  /** A direct buffer of so many {@code double}s, in the machine's byte order. */
  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return direct(capacity, Double.BYTES).asDoubleBuffer();
  }

  private static ByteBuffer direct(int capacity, int elementBytes) {
    if (capacity < 0 || capacity > Integer.MAX_VALUE / elementBytes) {
      throw new IllegalArgumentException(
          "the capacity must be from 0 to "
              + Integer.MAX_VALUE / elementBytes
              + ", but is "
              + capacity);
    }
    return ByteBuffer.allocateDirect(capacity * elementBytes).order(ByteOrder.nativeOrder());
  }

  /**
   * The elements from an index on. The original's position is left there, and its limit at the end.
   */
  public static ByteBuffer slice(ByteBuffer buf, int offset) {
    return from(buf, offset).slice().order(ByteOrder.nativeOrder());
  }

  /** A view of a buffer from this char on. */
  public static CharBuffer slice(CharBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  /** A view of a buffer from this short on. */
  public static ShortBuffer slice(ShortBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  /** A view of a buffer from this int on. */
  public static IntBuffer slice(IntBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  /** A view of a buffer from this long on. */
  public static LongBuffer slice(LongBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  /** A view of a buffer from this float on. */
  public static FloatBuffer slice(FloatBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  /** A view of a buffer from this double on. */
  public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  /** A view of an array from this byte on. */
  public static ByteBuffer slice(byte[] buf, int offset) {
    return slice(ByteBuffer.wrap(required(buf)), offset);
  }

  /** A view of an array from this char on. */
  public static CharBuffer slice(char[] buf, int offset) {
    return slice(CharBuffer.wrap(required(buf)), offset);
  }

  /** A view of an array from this short on. */
  public static ShortBuffer slice(short[] buf, int offset) {
    return slice(ShortBuffer.wrap(required(buf)), offset);
  }

  /** A view of an array from this int on. */
  public static IntBuffer slice(int[] buf, int offset) {
    return slice(IntBuffer.wrap(required(buf)), offset);
  }

  /** A view of an array from this long on. */
  public static LongBuffer slice(long[] buf, int offset) {
    return slice(LongBuffer.wrap(required(buf)), offset);
  }

  /** A view of an array from this float on. */
  public static FloatBuffer slice(float[] buf, int offset) {
    return slice(FloatBuffer.wrap(required(buf)), offset);
  }

  /** A view of an array from this double on. */
  public static DoubleBuffer slice(double[] buf, int offset) {
    return slice(DoubleBuffer.wrap(required(buf)), offset);
  }

  private static <B extends Buffer> B from(B buffer, int offset) {
    if (offset < 0 || offset > required(buffer).capacity()) {
      throw new IllegalArgumentException(
          Lifecycle.errors()
              .of(
                  ErrorClass.ARGUMENT,
                  "needs an offset from 0 to "
                      + required(buffer).capacity()
                      + ", but was given "
                      + offset)
              .getMessage());
    }
    buffer.clear().position(offset);
    return buffer;
  }

  private static <T> T required(@Nullable T memory) {
    if (memory == null) {
      throw new MPIException(Lifecycle.errors().isNull(ErrorClass.BUFFER, "a buffer"));
    }
    return memory;
  }
}

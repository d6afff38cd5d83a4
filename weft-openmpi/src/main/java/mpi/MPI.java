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
  public static final int THREAD_SINGLE = 0;
  public static final int THREAD_FUNNELED = 1;
  public static final int THREAD_SERIALIZED = 2;
  public static final int THREAD_MULTIPLE = 3;

  public static final int ANY_SOURCE = -1;
  public static final int ANY_TAG = -1;
  public static final int PROC_NULL = -2;
  public static final int UNDEFINED = -32766;
  public static final int VERSION = 3;
  public static final int SUBVERSION = 1;
  public static final int BSEND_OVERHEAD = 128;
  public static final int MAX_OBJECT_NAME = 64;

  public static final int GRAPH = 2;
  public static final int DIST_GRAPH = 3;
  public static final int CART = 1;

  public static final int IDENT = 0;
  public static final int CONGRUENT = 1;
  public static final int SIMILAR = 2;
  public static final int UNEQUAL = 3;

  public static final int TAG_UB = 0;
  public static final int HOST = 1;
  public static final int IO = 2;
  public static final int WTIME_IS_GLOBAL = 3;
  public static final int APPNUM = 4;
  public static final int LASTUSEDCODE = 5;
  public static final int UNIVERSE_SIZE = 6;
  public static final int WIN_BASE = 7;
  public static final int WIN_SIZE = 8;
  public static final int WIN_DISP_UNIT = 9;

  public static final int ROOT = -4;
  public static final int KEYVAL_INVALID = -1;
  public static final int MAX_PORT_NAME = 1024;
  public static final int MAX_DATAREP_STRING = 128;
  public static final int MAX_INFO_KEY = 36;
  public static final int MAX_INFO_VAL = 256;

  public static final int ORDER_C = 0;
  public static final int ORDER_FORTRAN = 1;
  public static final int DISTRIBUTE_BLOCK = 0;
  public static final int DISTRIBUTE_CYCLIC = 1;
  public static final int DISTRIBUTE_NONE = 2;
  public static final int DISTRIBUTE_DFLT_DARG = -1;

  public static final int MODE_CREATE = 1;
  public static final int MODE_RDONLY = 2;
  public static final int MODE_WRONLY = 4;
  public static final int MODE_RDWR = 8;
  public static final int MODE_DELETE_ON_CLOSE = 16;
  public static final int MODE_UNIQUE_OPEN = 32;
  public static final int MODE_EXCL = 64;
  public static final int MODE_APPEND = 128;
  public static final int MODE_SEQUENTIAL = 256;
  public static final int DISPLACEMENT_CURRENT = -54278278;
  public static final int SEEK_SET = 600;
  public static final int SEEK_CUR = 602;
  public static final int SEEK_END = 604;

  public static final int MODE_NOCHECK = 1;
  public static final int MODE_NOPRECEDE = 2;
  public static final int MODE_NOPUT = 4;
  public static final int MODE_NOSTORE = 8;
  public static final int MODE_NOSUCCEED = 16;
  public static final int LOCK_EXCLUSIVE = 1;
  public static final int LOCK_SHARED = 2;

  public static final int SUCCESS = 0;
  public static final int ERR_BUFFER = 1;
  public static final int ERR_COUNT = 2;
  public static final int ERR_TYPE = 3;
  public static final int ERR_TAG = 4;
  public static final int ERR_COMM = 5;
  public static final int ERR_RANK = 6;
  public static final int ERR_REQUEST = 7;
  public static final int ERR_ROOT = 8;
  public static final int ERR_GROUP = 9;
  public static final int ERR_OP = 10;
  public static final int ERR_TOPOLOGY = 11;
  public static final int ERR_DIMS = 12;
  public static final int ERR_ARG = 13;
  public static final int ERR_UNKNOWN = 14;
  public static final int ERR_TRUNCATE = 15;
  public static final int ERR_OTHER = 16;
  public static final int ERR_INTERN = 17;
  public static final int ERR_IN_STATUS = 18;
  public static final int ERR_PENDING = 19;
  public static final int ERR_ACCESS = 20;
  public static final int ERR_AMODE = 21;
  public static final int ERR_ASSERT = 22;
  public static final int ERR_BAD_FILE = 23;
  public static final int ERR_BASE = 24;
  public static final int ERR_CONVERSION = 25;
  public static final int ERR_DISP = 26;
  public static final int ERR_DUP_DATAREP = 27;
  public static final int ERR_FILE_EXISTS = 28;
  public static final int ERR_FILE_IN_USE = 29;
  public static final int ERR_FILE = 30;
  public static final int ERR_INFO_KEY = 31;
  public static final int ERR_INFO_NOKEY = 32;
  public static final int ERR_INFO_VALUE = 33;
  public static final int ERR_INFO = 34;
  public static final int ERR_IO = 35;
  public static final int ERR_KEYVAL = 36;
  public static final int ERR_LOCKTYPE = 37;
  public static final int ERR_NAME = 38;
  public static final int ERR_NO_MEM = 39;
  public static final int ERR_NOT_SAME = 40;
  public static final int ERR_NO_SPACE = 41;
  public static final int ERR_NO_SUCH_FILE = 42;
  public static final int ERR_PORT = 43;
  public static final int ERR_QUOTA = 44;
  public static final int ERR_READ_ONLY = 45;
  public static final int ERR_RMA_CONFLICT = 46;
  public static final int ERR_RMA_SYNC = 47;
  public static final int ERR_SERVICE = 48;
  public static final int ERR_SIZE = 49;
  public static final int ERR_SPAWN = 50;
  public static final int ERR_UNSUPPORTED_DATAREP = 51;
  public static final int ERR_UNSUPPORTED_OPERATION = 52;
  public static final int ERR_WIN = 53;
  public static final int ERR_PROC_ABORTED = 74;
  public static final int ERR_PROC_FAILED = 75;
  public static final int ERR_REVOKED = 77;
  public static final int ERR_LASTCODE = 92;
  public static final int ERR_SYSRESOURCE = 0;

  public static final Datatype DATATYPE_NULL =
      Datatype.predefined("MPI_DATATYPE_NULL", (TypeMap) null);
  public static final Datatype BYTE = Datatype.predefined("MPI_BYTE", Element.UNSIGNED_BYTE);
  public static final Datatype CHAR = Datatype.predefined("MPI_CHAR", Element.CHAR);
  public static final Datatype SHORT = Datatype.predefined("MPI_SHORT", Element.SHORT);
  public static final Datatype BOOLEAN = Datatype.predefined("MPI_BOOLEAN", Element.BOOLEAN);
  public static final Datatype INT = Datatype.predefined("MPI_INT", Element.INT);
  public static final Datatype LONG = Datatype.predefined("MPI_LONG", Element.LONG);
  public static final Datatype FLOAT = Datatype.predefined("MPI_FLOAT", Element.FLOAT);
  public static final Datatype DOUBLE = Datatype.predefined("MPI_DOUBLE", Element.DOUBLE);
  public static final Datatype PACKED = Datatype.predefined("MPI_PACKED", Element.UNSIGNED_BYTE);
  public static final Datatype FLOAT_COMPLEX =
      Datatype.predefined("MPI_FLOAT_COMPLEX", TypeMap.complex(Element.FLOAT));
  public static final Datatype DOUBLE_COMPLEX =
      Datatype.predefined("MPI_DOUBLE_COMPLEX", TypeMap.complex(Element.DOUBLE));
  public static final Datatype INT2 = Datatype.pair("MPI_2INT", Element.INT);
  public static final Datatype SHORT_INT = Datatype.pair("MPI_SHORT_INT", Element.SHORT);
  public static final Datatype LONG_INT = Datatype.pair("MPI_LONG_INT", Element.LONG);
  public static final Datatype FLOAT_INT = Datatype.pair("MPI_FLOAT_INT", Element.FLOAT);
  public static final Datatype DOUBLE_INT = Datatype.pair("MPI_DOUBLE_INT", Element.DOUBLE);

  public static final Int2 int2 = new Int2();
  public static final ShortInt shortInt = new ShortInt();
  public static final LongInt longInt = new LongInt();
  public static final FloatInt floatInt = new FloatInt();
  public static final DoubleInt doubleInt = new DoubleInt();

  public static final Op MAX = new Op(Operator.MAX);
  public static final Op MIN = new Op(Operator.MIN);
  public static final Op SUM = new Op(Operator.SUM);
  public static final Op PROD = new Op(Operator.PRODUCT);
  public static final Op LAND = new Op(Operator.LOGICAL_AND);
  public static final Op BAND = new Op(Operator.AND);
  public static final Op LOR = new Op(Operator.LOGICAL_OR);
  public static final Op BOR = new Op(Operator.OR);
  public static final Op LXOR = new Op(Operator.LOGICAL_XOR);
  public static final Op BXOR = new Op(Operator.XOR);
  public static final Op MINLOC = new Op(Operator.MIN_LOCATION);
  public static final Op MAXLOC = new Op(Operator.MAX_LOCATION);
  public static final Op REPLACE = new Op(Operator.REPLACE);
  public static final Op NO_OP = new Op(Operator.NO_OP);

  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(/* fatal= */ true);
  public static final Errhandler ERRORS_ABORT = new Errhandler(/* fatal= */ true);
  public static final Errhandler ERRORS_RETURN = new Errhandler(/* fatal= */ false);

  public static final Group GROUP_EMPTY = new Group(Members.EMPTY);
  public static final Info INFO_NULL = new Info(null);
  public static final Info INFO_ENV = Info.ofEnvironment();
  public static final Request REQUEST_NULL = new Request(null, null);
  public static final Intracomm COMM_WORLD = new Intracomm(null, ERRORS_ARE_FATAL);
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

  public static boolean isInitialized() throws MPIException {
    return Lifecycle.hasStarted();
  }

  public static boolean isFinalized() throws MPIException {
    return Lifecycle.hasFinished();
  }

  public static int queryThread() throws MPIException {
    return Lifecycle.threadLevel();
  }

  public static boolean isThreadMain() throws MPIException {
    return Lifecycle.running().isOpener();
  }

  /** Seconds since some moment in the past. */
  public static double wtime() throws MPIException {
    return Lifecycle.nanoTime() / 1e9;
  }

  public static double wtick() throws MPIException {
    return 1e-9;
  }

  public static Version getVersion() {
    return new Version(VERSION, SUBVERSION);
  }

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

  public static CharBuffer newCharBuffer(int capacity) {
    return direct(capacity, Character.BYTES).asCharBuffer();
  }

  public static ShortBuffer newShortBuffer(int capacity) {
    return direct(capacity, Short.BYTES).asShortBuffer();
  }

  public static IntBuffer newIntBuffer(int capacity) {
    return direct(capacity, Integer.BYTES).asIntBuffer();
  }

  public static LongBuffer newLongBuffer(int capacity) {
    return direct(capacity, Long.BYTES).asLongBuffer();
  }

  public static FloatBuffer newFloatBuffer(int capacity) {
    return direct(capacity, Float.BYTES).asFloatBuffer();
  }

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

  public static CharBuffer slice(CharBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  public static ShortBuffer slice(ShortBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  public static IntBuffer slice(IntBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  public static LongBuffer slice(LongBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  public static FloatBuffer slice(FloatBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
    return from(buf, offset).slice();
  }

  public static ByteBuffer slice(byte[] buf, int offset) {
    return slice(ByteBuffer.wrap(required(buf)), offset);
  }

  public static CharBuffer slice(char[] buf, int offset) {
    return slice(CharBuffer.wrap(required(buf)), offset);
  }

  public static ShortBuffer slice(short[] buf, int offset) {
    return slice(ShortBuffer.wrap(required(buf)), offset);
  }

  public static IntBuffer slice(int[] buf, int offset) {
    return slice(IntBuffer.wrap(required(buf)), offset);
  }

  public static LongBuffer slice(long[] buf, int offset) {
    return slice(LongBuffer.wrap(required(buf)), offset);
  }

  public static FloatBuffer slice(float[] buf, int offset) {
    return slice(FloatBuffer.wrap(required(buf)), offset);
  }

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

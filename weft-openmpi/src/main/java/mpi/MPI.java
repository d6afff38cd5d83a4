package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Face;
import dev.weft.mpi.reduce.Element;
import dev.weft.mpi.reduce.Operator;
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
  public static final int ERR_LASTCODE = 92;
  public static final int ERR_SYSRESOURCE = 0;

  public static final Datatype DATATYPE_NULL = new Datatype("MPI_DATATYPE_NULL", null);
  public static final Datatype BYTE = new Datatype("MPI_BYTE", Element.UNSIGNED_BYTE);
  public static final Datatype CHAR = new Datatype("MPI_CHAR", Element.CHAR);
  public static final Datatype SHORT = new Datatype("MPI_SHORT", Element.SHORT);
  public static final Datatype BOOLEAN = new Datatype("MPI_BOOLEAN", Element.BOOLEAN);
  public static final Datatype INT = new Datatype("MPI_INT", Element.INT);
  public static final Datatype LONG = new Datatype("MPI_LONG", Element.LONG);
  public static final Datatype FLOAT = new Datatype("MPI_FLOAT", Element.FLOAT);
  public static final Datatype DOUBLE = new Datatype("MPI_DOUBLE", Element.DOUBLE);
  public static final Datatype PACKED = new Datatype("MPI_PACKED", Element.UNSIGNED_BYTE);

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

  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(/* fatal= */ true);
  public static final Errhandler ERRORS_ABORT = new Errhandler(/* fatal= */ true);
  public static final Errhandler ERRORS_RETURN = new Errhandler(/* fatal= */ false);

  public static final Request REQUEST_NULL = new Request(null, null);
  public static final Intracomm COMM_WORLD = new Intracomm(null, ERRORS_ARE_FATAL);
  public static final Intracomm COMM_SELF = new Intracomm(null, ERRORS_ARE_FATAL);

  private MPI() {}

  /** Joins the job, and returns a copy of the arguments. */
  public static String[] Init(String @Nullable [] args) throws MPIException {
    Lifecycle.start(THREAD_SINGLE);
    return args == null ? new String[0] : args.clone();
  }

  /** Joins the job, and returns the level asked for. Every level is as safe as the highest. */
  public static int InitThread(String @Nullable [] args, int required) throws MPIException {
    Lifecycle.start(required);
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

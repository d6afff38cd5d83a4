package dev.weft.mpi;

import dev.weft.mpi.core.Errors;
import dev.weft.mpi.core.Operand;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Memory, a type and a count: what every call sends or fills. It is an immutable view, and copies
 * nothing.
 *
 * {@snippet :
 * Data.of(row)                           // all of a double[]
 * Data.of(grid).slice(y * width, width)  // a part of one
 * Data.of(segment).as(Datatype.DOUBLE)   // off-heap memory
 * }
 *
 * <p>Memory of a confined arena works in blocking calls only. An arena must stay open until the
 * operations on its memory are complete.
 */
public final class Data {
  private final Object memory;
  private final long offsetBytes;
  private final long count;
  private final Datatype type;
  private final boolean foreignOrder;

  private Data(Object memory, long offsetBytes, long count, Datatype type, boolean foreignOrder) {
    this.memory = memory;
    this.offsetBytes = offsetBytes;
    this.count = count;
    this.type = type;
    this.foreignOrder = foreignOrder;
  }

  /** All of an array. */
  public static Data of(byte[] array) {
    return ofArray(array, Datatype.BYTE);
  }

  /** All of an array. */
  public static Data of(boolean[] array) {
    return ofArray(array, Datatype.BOOLEAN);
  }

  /** All of an array. */
  public static Data of(char[] array) {
    return ofArray(array, Datatype.CHAR);
  }

  /** All of an array. */
  public static Data of(short[] array) {
    return ofArray(array, Datatype.SHORT);
  }

  /** All of an array. */
  public static Data of(int[] array) {
    return ofArray(array, Datatype.INT);
  }

  /** All of an array. */
  public static Data of(long[] array) {
    return ofArray(array, Datatype.LONG);
  }

  /** All of an array. */
  public static Data of(float[] array) {
    return ofArray(array, Datatype.FLOAT);
  }

  /** All of an array. */
  public static Data of(double[] array) {
    return ofArray(array, Datatype.DOUBLE);
  }

  private static Data ofArray(Object array, Datatype type) {
    return new Data(
        array, 0, Array.getLength(required(array, "an array")), type, /* foreignOrder= */ false);
  }

  /**
   * The elements from a buffer's position to its limit, in its byte order, as all three stand now.
   * No call moves the position or the limit.
   */
  public static Data of(Buffer buffer) {
    required(buffer, "a buffer");
    if (buffer instanceof ByteBuffer typed) {
      return ofBuffer(buffer, Datatype.BYTE, typed.order());
    } else if (buffer instanceof CharBuffer typed) {
      return ofBuffer(buffer, Datatype.CHAR, typed.order());
    } else if (buffer instanceof ShortBuffer typed) {
      return ofBuffer(buffer, Datatype.SHORT, typed.order());
    } else if (buffer instanceof IntBuffer typed) {
      return ofBuffer(buffer, Datatype.INT, typed.order());
    } else if (buffer instanceof LongBuffer typed) {
      return ofBuffer(buffer, Datatype.LONG, typed.order());
    } else if (buffer instanceof FloatBuffer typed) {
      return ofBuffer(buffer, Datatype.FLOAT, typed.order());
    }
    return ofBuffer(buffer, Datatype.DOUBLE, ((DoubleBuffer) buffer).order());
  }

  private static Data ofBuffer(Buffer buffer, Datatype type, ByteOrder order) {
    return new Data(
        buffer,
        buffer.position() * type.byteSize(),
        buffer.remaining(),
        type,
        !order.equals(ByteOrder.nativeOrder()));
  }

  /** All the bytes of a segment. Use {@link #as} to give them a type. */
  public static Data of(MemorySegment segment) {
    return new Data(
        segment,
        0,
        required(segment, "a segment").byteSize(),
        Datatype.BYTE,
        /* foreignOrder= */ false);
  }

  /** This many elements, starting at an index. */
  public Data slice(long index, long count) {
    if (index < 0 || count < 0 || count > this.count - index) {
      throw Errors.outsideSession()
          .of(
              ErrorClass.COUNT,
              String.format(
                  Locale.ROOT,
                  "needs %s from index %,d, but the data holds %,d",
                  type.element.count(count),
                  index,
                  this.count));
    }
    return new Data(memory, offsetBytes + index * type.byteSize(), count, type, foreignOrder);
  }

  /** The elements from an index to the end. */
  public Data from(long index) {
    return slice(index, Math.clamp(count - index, 0, count));
  }

  /** The first elements. */
  public Data first(long count) {
    return slice(0, count);
  }

  /** The same memory as elements of another type, of which it must hold a whole number. */
  public Data as(Datatype type) {
    if (type == null) {
      throw Errors.outsideSession().isNull(ErrorClass.TYPE, "a datatype");
    }
    if (byteSize() % type.byteSize() != 0) {
      throw Errors.outsideSession()
          .of(
              ErrorClass.COUNT,
              "needs a multiple of "
                  + type.byteSize()
                  + " bytes, but the data holds "
                  + byteSize());
    }
    return new Data(memory, offsetBytes, byteSize() / type.byteSize(), type, foreignOrder);
  }

  /** The number of elements. */
  public long count() {
    return count;
  }

  /** The type of the elements. */
  public Datatype type() {
    return type;
  }

  /** The length in bytes of a message that holds these elements. */
  public long byteSize() {
    return count * type.byteSize();
  }

  /** Such as "4,096 ints". */
  @Override
  public String toString() {
    return type.element.count(count);
  }

  /** Hands data to a call, which checks the memory, and returns it. */
  static Data bind(Operand operand, @Nullable Data data) {
    if (data == null) {
      throw operand.missing();
    }
    operand.bind(data.memory, data.offsetBytes, data.count, data.type.element);
    if (data.foreignOrder) {
      operand.swapBytes();
    }
    return data;
  }

  private static <T> T required(@Nullable T memory, String what) {
    if (memory == null) {
      throw Errors.outsideSession().isNull(ErrorClass.BUFFER, what);
    }
    return memory;
  }
}

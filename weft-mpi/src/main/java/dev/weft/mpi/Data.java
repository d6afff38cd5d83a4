package dev.weft.mpi;

import dev.weft.mpi.core.Blocks;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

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

  /** Zeroed elements in a new array on the heap. */
  public static Data allocate(Datatype type, long count) {
    TypeMap map = forwards(type);
    Element element = map.isRegular() ? map.element() : Element.BYTE;
    long most = (long) MAX_ARRAY_LENGTH * element.bytes();
    if (count < 0 || (count > 0 && fitting(map, most) < count)) {
      throw Arguments.refusal(
          ErrorClass.COUNT,
          String.format(
              Locale.ROOT,
              "needs room for %s, but an array holds from 0 to %,d",
              map.count(count),
              fitting(map, most)));
    }
    long bytes = Math.max(reach(map, count), Math.min(most, count * map.extent()));
    Object array = Array.newInstance(element.javaType(), (int) (bytes / element.bytes()));
    return new Data(array, 0, count, type, /* foreignOrder= */ false);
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
                  type.map.count(count),
                  index,
                  this.count));
    }
    return new Data(memory, offsetBytes + index * type.byteExtent(), count, type, foreignOrder);
  }

  /** The elements from an index to the end. */
  public Data from(long index) {
    return slice(index, Math.clamp(count - index, 0, count));
  }

  /** The first elements. */
  public Data first(long count) {
    return slice(0, count);
  }

  /** Blocks of these counts, one after another from the start. */
  public List<Data> split(long... counts) {
    List<Data> blocks = new ArrayList<>();
    long index = 0;
    for (long blockCount : Arguments.required(counts, "counts")) {
      blocks.add(slice(index, blockCount));
      index += blockCount;
    }
    return List.copyOf(blocks);
  }

  /** One view of blocks that follow one another in one memory, as those of {@link #split} do. */
  @SuppressWarnings("ReferenceEquality")
  public static Data join(List<Data> blocks) {
    if (Arguments.listOf(blocks, ErrorClass.BUFFER, "data").isEmpty()) {
      throw Arguments.refusal(ErrorClass.COUNT, "needs at least one block");
    }
    Data first = blocks.getFirst();
    long count = 0;
    int index = 0;
    for (Data block : blocks) {
      if (!block.sharesMemoryWith(first)
          || block.type != first.type
          || block.offsetBytes != first.offsetBytes + count * first.type.byteExtent()) {
        throw Arguments.refusal(
            ErrorClass.BUFFER,
            "needs blocks of one type that follow one another, but block " + index + " does not");
      }
      count += block.count;
      index++;
    }
    return new Data(first.memory, first.offsetBytes, count, first.type, first.foreignOrder);
  }

  /**
   * The same memory as elements of another type. If that has no gaps, the memory must hold a whole
   * number of them. Otherwise there are as many as fit.
   */
  public Data as(Datatype type) {
    TypeMap map = forwards(type);
    long bytes = reach(this.type.map, count);
    if (map.isDense() && bytes % map.size() != 0) {
      throw Arguments.refusal(
          ErrorClass.COUNT,
          "needs a multiple of " + map.size() + " bytes, but the data holds " + bytes);
    }
    return as(type, bytes == 0 ? 0 : map.extent() == 0 ? 1 : Math.max(1, fitting(map, bytes)));
  }

  /** So many elements of another type, from the start of the same memory. */
  public Data as(Datatype type, long count) {
    TypeMap map = forwards(type);
    long bytes = reach(this.type.map, this.count);
    if (count < 0 || count > fitting(map, bytes)) {
      throw Arguments.refusal(
          ErrorClass.COUNT,
          String.format(
              Locale.ROOT,
              "needs %s, but the data's %s have room for %,d",
              map.count(count),
              Element.BYTE.count(bytes),
              fitting(map, bytes)));
    }
    if (foreignOrder && !map.isRegular()) {
      throw Arguments.refusal(
          ErrorClass.BUFFER,
          "needs a buffer in the machine's byte order for such a type: call order(ByteOrder.nativeOrder()) on it first");
    }
    return new Data(memory, offsetBytes, count, type, foreignOrder);
  }

  /**
   * Copies the primitives, side by side as in a message, to the start of some bytes.
   *
   * @return the bytes that follow them
   */
  public Data packInto(Data bytes) {
    Data room = required(bytes, "bytes").as(Datatype.BYTE);
    return room.from(copy(this, room));
  }

  /**
   * Fills this data from the start of some bytes, which {@link #packInto} or a receive has filled.
   *
   * @return the bytes that follow
   */
  public Data unpackFrom(Data bytes) {
    Data packed = required(bytes, "bytes").as(Datatype.BYTE);
    return packed.from(copy(packed.first(byteSize()), this));
  }

  /** A copy of the primitives in a new array, such as {@code toArray(double[].class)}. */
  public <A> A toArray(Class<A> arrayClass) {
    Class<?> primitive = type.map.element().javaType();
    if (!primitive.equals(
        Arguments.required(arrayClass, ErrorClass.TYPE, "a class").getComponentType())) {
      throw Arguments.refusal(
          ErrorClass.TYPE, "cannot make " + arrayClass.getTypeName() + " of " + this);
    }
    long length = byteSize() / type.map.element().bytes();
    Data copy = allocate(Objects.requireNonNull(Datatype.ofPrimitive(primitive)), length);
    copy(this, copy);
    return arrayClass.cast(copy.memory);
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
    return type.map.count(count);
  }

  /** Hands data to a call, which checks the memory, and returns it. */
  static Data bind(Operand operand, @Nullable Data data) {
    if (data == null) {
      throw operand.missing();
    }
    operand.bind(data.memory, data.offsetBytes, data.count, data.type.map);
    if (data.foreignOrder) {
      operand.swapBytes();
    }
    return data;
  }

  /** Hands a block for each of so many ranks to a call, and returns them. */
  @SuppressWarnings("ReferenceEquality")
  static List<Data> bind(Operand operand, @Nullable List<Data> blocks, int ranks) {
    List<Data> all = Arguments.listOf(blocks, ErrorClass.BUFFER, "data");
    if (all.size() != ranks) {
      throw Arguments.refusal(
          ErrorClass.COUNT, "needs " + ranks + " blocks, but was given " + all.size());
    }
    Blocks list = operand.blocks();
    Data first = null;
    for (Data block : all) {
      list.add(block.offsetBytes, 1, block.count, block.type.map);
      if (block.byteSize() > 0 && first == null) {
        first = block;
      } else if (block.byteSize() > 0 && first != null && !block.sharesMemoryWith(first)) {
        throw Arguments.refusal(
            ErrorClass.BUFFER,
            block.memory == first.memory
                ? "needs a buffer in the machine's byte order for such blocks: call order(ByteOrder.nativeOrder()) on it first"
                : "needs blocks that are slices of one array, buffer or segment, but block "
                    + all.indexOf(block)
                    + " is of another");
      }
    }
    list.bind(first == null ? null : first.memory);
    if (first != null && first.foreignOrder) {
      operand.swapBytes();
    }
    return all;
  }

  /** Bytes in the other order can be turned round only if all lie on one grid. */
  @SuppressWarnings("ReferenceEquality")
  boolean sharesMemoryWith(Data other) {
    Element element = type.map.element();
    return memory == other.memory
        && foreignOrder == other.foreignOrder
        && (!foreignOrder
            || (element == other.type.map.element()
                && (offsetBytes - other.offsetBytes) % element.bytes() == 0));
  }

  static long copy(Data source, Data target) {
    try (Call call = Call.outsideSession()) {
      bind(call.input(), source);
      bind(call.output(), target);
      return call.copy();
    }
  }

  /** A view cannot reach before its own start. */
  private static TypeMap forwards(@Nullable Datatype type) {
    TypeMap map = Datatype.mapOf(type);
    if (map.trueLowerBound() < 0 || map.extent() < 0) {
      throw Arguments.refusal(
          ErrorClass.TYPE, "cannot use a type that reaches before the start of its data");
    }
    return map;
  }

  /** The bytes from the start of so many elements to the end of the last. */
  private static long reach(TypeMap map, long count) {
    return count == 0 ? 0 : (count - 1) * map.extent() + map.trueUpperBound();
  }

  private static long fitting(TypeMap map, long bytes) {
    long spare = bytes - map.trueUpperBound();
    return spare < 0 ? 0 : map.extent() == 0 ? Integer.MAX_VALUE : spare / map.extent() + 1;
  }

  private static <T> T required(@Nullable T memory, String what) {
    return Arguments.required(memory, ErrorClass.BUFFER, what);
  }
}

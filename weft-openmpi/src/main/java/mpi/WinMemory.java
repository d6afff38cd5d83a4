package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.window.Windows;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a constructor of {@link Win} is given. Its size and its unit count elements of the memory's
 * Java type.
 */
@Face
record WinMemory(@Nullable Object base, int size, int dispUnit) {
  /** Memory of no elements stands for C's null pointer, and exposes nothing whatever the size. */
  Windows.Offer given() {
    int exposed = base != null && capacity(base) == 0 ? 0 : size;
    return offer(operand -> bind(operand, base, exposed));
  }

  /** The memory that was given is the window's, unless it is too short for that. */
  Windows.Offer allocated(int flavor) {
    if (flavor != Win.FLAVOR_PRIVATE && flavor != Win.FLAVOR_SHARED) {
      throw Lifecycle.errors()
          .of(
              ErrorClass.ARGUMENT,
              "needs FLAVOR_PRIVATE or FLAVOR_SHARED, but was given " + flavor);
    }
    return isTooShort() ? offer(null) : given();
  }

  boolean isTooShort() {
    return base == null || (capacity(base) >= 0 && capacity(base) < size);
  }

  long unitBytes() {
    return (long) dispUnit * elementOf(base).bytes();
  }

  /** Open MPI's attach counts bytes, so a size that is right only as bytes takes all the memory. */
  static void bindAttached(Operand operand, @Nullable Object base, int size) {
    long capacity = base == null ? -1 : capacity(base);
    boolean isBytes = size > capacity && size <= capacity * elementOf(base).bytes();
    bind(operand, base, isBytes ? capacity : size);
  }

  private Windows.Offer offer(@Nullable Consumer<Operand> memory) {
    return new Windows.Offer(size, elementOf(base).bytes(), unitBytes(), Element.BYTE, memory);
  }

  private static void bind(Operand operand, @Nullable Object base, long count) {
    operand.bind(base, 0, count, TypeMap.of(elementOf(base)));
  }

  /** In elements, or -1 for what is not memory, which binding refuses. */
  private static long capacity(Object base) {
    return switch (base) {
      case Buffer buffer -> buffer.capacity();
      case MemorySegment segment -> segment.byteSize();
      default -> base.getClass().isArray() ? Array.getLength(base) : -1;
    };
  }

  private static Element elementOf(@Nullable Object base) {
    return switch (base) {
      case CharBuffer _, char[] _ -> Element.CHAR;
      case ShortBuffer _, short[] _ -> Element.SHORT;
      case IntBuffer _, int[] _ -> Element.INT;
      case LongBuffer _, long[] _ -> Element.LONG;
      case FloatBuffer _, float[] _ -> Element.FLOAT;
      case DoubleBuffer _, double[] _ -> Element.DOUBLE;
      case null, default -> Element.BYTE;
    };
  }
}

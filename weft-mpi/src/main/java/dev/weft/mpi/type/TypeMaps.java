package dev.weft.mpi.type;

import dev.weft.fabric.memory.Shape;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** MPI's constructors of datatypes, which check their arguments. */
public final class TypeMaps {
  /** The most bytes in a type, or between its ends. */
  private static final long MAX_BYTES = 1L << 56;

  /** Copying recurses once for each level, on whichever thread makes progress. */
  private static final int MAX_DEPTH = 200;

  private TypeMaps() {}

  public static TypeMap contiguous(long count, TypeMap type) {
    checkCount(count, "a count");
    return checked(() -> repeat(count, type.extent, type));
  }

  /** Blocks of elements whose starts are {@code stride} units of so many bytes apart. */
  public static TypeMap vector(long count, long blockLength, long stride, long unit, TypeMap type) {
    checkCount(count, "a count");
    checkCount(blockLength, "a block length");
    return checked(
        () ->
            repeat(
                count, Math.multiplyExact(stride, unit), repeat(blockLength, type.extent, type)));
  }

  /** Blocks of elements that start so many units of bytes from the origin. */
  public static TypeMap indexed(long[] blockLengths, long[] offsets, long unit, TypeMap type) {
    TypeMap[] types = new TypeMap[blockLengths.length];
    Arrays.fill(types, type);
    checkBlocks(blockLengths, offsets.length, "offsets");
    return checked(() -> sequence(blockLengths, offsets, unit, types));
  }

  /** Blocks of different types, at offsets in bytes. */
  public static TypeMap struct(long[] blockLengths, long[] offsets, TypeMap[] types) {
    checkBlocks(blockLengths, offsets.length, "offsets");
    checkBlocks(blockLengths, types.length, "types");
    return checked(() -> sequence(blockLengths, offsets, 1, types));
  }

  /** Fields one after another, each at the next offset that its alignment allows, as in C. */
  public static TypeMap aligned(List<TypeMap> fields) {
    long[] offsets = new long[fields.size()];
    long end = 0;
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = roundUp(end, fields.get(i).content.alignment);
      end = offsets[i] + fields.get(i).extent;
    }
    long[] ones = new long[offsets.length];
    Arrays.fill(ones, 1);
    return struct(ones, offsets, fields.toArray(new TypeMap[0]));
  }

  public static TypeMap resized(TypeMap type, long lowerBound, long extent) {
    return checked(() -> new TypeMap(type.content, type.shape, lowerBound, extent, true));
  }

  /**
   * A struct with padding at its ends. Its bounds outrank those of other fields only if they must,
   * because the extent is one that alignment would round up.
   */
  public static TypeMap padded(TypeMap struct, long extent) {
    boolean outranks = struct.size() == 0 || extent % struct.content.alignment != 0;
    return checked(() -> new TypeMap(struct.content, struct.shape, 0, extent, outranks));
  }

  /** A box within an array whose last index varies fastest. Its extent is the whole array's. */
  public static TypeMap subarray(long[] sizes, long[] subsizes, long[] starts, TypeMap type) {
    if (sizes.length == 0 || subsizes.length != sizes.length || starts.length != sizes.length) {
      throw refusal(
          ErrorClass.ARGUMENT,
          "needs as many subsizes and starts as sizes, and at least one, but was given %,d sizes, %,d subsizes and %,d starts",
          sizes.length,
          subsizes.length,
          starts.length);
    }
    for (int i = 0; i < sizes.length; i++) {
      if (sizes[i] < 0 || subsizes[i] < 0 || starts[i] < 0 || subsizes[i] > sizes[i] - starts[i]) {
        throw refusal(
            ErrorClass.ARGUMENT,
            "needs %,d elements from index %,d in dimension %d, but it has %,d",
            subsizes[i],
            starts[i],
            i,
            sizes[i]);
      }
    }
    return checked(
        () -> {
          TypeMap box = type;
          long stride = type.extent;
          long start = 0;
          for (int i = sizes.length - 1; i >= 0; i--) {
            box = repeat(subsizes[i], stride, box);
            start += starts[i] * stride;
            stride = Math.multiplyExact(stride, sizes[i]);
          }
          return resized(
              sequence(new long[] {1}, new long[] {start}, 1, new TypeMap[] {box}), 0, stride);
        });
  }

  private static TypeMap repeat(long count, long stride, TypeMap type) {
    Assembly assembly = new Assembly();
    assembly.add(0, count, stride, type);
    return assembly.finish(Shape.repeat(count, stride, type.shape));
  }

  private static TypeMap sequence(long[] blockLengths, long[] offsets, long unit, TypeMap[] types) {
    Assembly assembly = new Assembly();
    long[] origins = new long[blockLengths.length];
    Shape[] blocks = new Shape[blockLengths.length];
    for (int i = 0; i < blocks.length; i++) {
      origins[i] = Math.multiplyExact(offsets[i], unit);
      blocks[i] = types[i].times(blockLengths[i]);
      assembly.add(origins[i], blockLengths[i], types[i].extent, types[i]);
    }
    return assembly.finish(Shape.sequence(origins, blocks));
  }

  /** Works out the content and the bounds of a type from those of its blocks. */
  private static final class Assembly {
    private final List<Content.Part> parts = new ArrayList<>();
    private boolean isOnGrid = true;
    private boolean isResized;
    private long low = Long.MAX_VALUE;
    private long high = Long.MIN_VALUE;

    void add(long origin, long count, long stride, TypeMap type) {
      if (count == 0 || (type.size() == 0 && !type.isResized)) {
        return;
      }
      long last = Math.multiplyExact(count - 1, stride);
      if (type.size() > 0) {
        parts.add(new Content.Part(count, type.content));
        isOnGrid &= (origin | (count > 1 ? stride : 0)) % type.element().bytes() == 0;
      }
      if (type.isResized && !isResized) {
        isResized = true;
        low = Long.MAX_VALUE;
        high = Long.MIN_VALUE;
      }
      if (type.isResized == isResized) {
        long start = Math.addExact(origin, type.lowerBound);
        low = Math.min(low, Math.addExact(start, Math.min(0, last)));
        high = Math.max(high, Math.addExact(start, Math.addExact(type.extent, Math.max(0, last))));
      }
    }

    TypeMap finish(Shape shape) {
      Content content = new Content(parts, isOnGrid);
      if (parts.isEmpty() && !isResized) {
        return new TypeMap(content, shape, 0, 0, false);
      }
      long extent = Math.subtractExact(high, low);
      return new TypeMap(
          content, shape, low, isResized ? extent : roundUp(extent, content.alignment), isResized);
    }
  }

  private static long roundUp(long bytes, int alignment) {
    return Math.multiplyExact(Math.ceilDiv(bytes, alignment), alignment);
  }

  private static TypeMap checked(Supplier<TypeMap> constructor) {
    TypeMap type;
    try {
      type = constructor.get();
    } catch (ArithmeticException overflow) {
      throw tooLarge();
    }
    if (LongStream.of(
            type.size(), type.shape.low(), type.shape.high(), type.lowerBound, type.extent)
        .anyMatch(bytes -> bytes > MAX_BYTES || bytes < -MAX_BYTES)) {
      throw tooLarge();
    }
    if (type.shape.depth() > MAX_DEPTH) {
      throw refusal(ErrorClass.TYPE, "would nest types with gaps more than %d deep", MAX_DEPTH);
    }
    return type;
  }

  private static MpiException tooLarge() {
    return refusal(ErrorClass.COUNT, "would make a type of more than %,d bytes", MAX_BYTES);
  }

  private static void checkBlocks(long[] blockLengths, int given, String what) {
    if (given < blockLengths.length) {
      throw refusal(
          ErrorClass.ARGUMENT,
          "was given %,d block lengths, but only %,d %s",
          blockLengths.length,
          given,
          what);
    }
    for (long length : blockLengths) {
      checkCount(length, "a block length");
    }
  }

  private static void checkCount(long count, String what) {
    if (count < 0) {
      throw refusal(ErrorClass.COUNT, "needs %s of at least 0, but was given %d", what, count);
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private static MpiException refusal(ErrorClass errorClass, String format, Object... arguments) {
    return Errors.outsideSession().of(errorClass, String.format(Locale.ROOT, format, arguments));
  }
}

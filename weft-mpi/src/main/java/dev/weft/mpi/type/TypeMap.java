package dev.weft.mpi.type;

import dev.weft.fabric.memory.Shape;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A datatype: where the primitives of one element lie, and how far apart elements are. A message
 * holds the primitives alone, side by side. All measures are in bytes.
 */
public final class TypeMap {
  private static final TypeMap[] PRIMITIVES =
      Arrays.stream(Element.values()).map(TypeMap::new).toArray(TypeMap[]::new);

  final Content content;
  final Shape shape;
  final long lowerBound;
  final long extent;

  /** Whether the bounds were given, and so outrank the data's in types derived from this one. */
  final boolean isResized;

  private final Element element;
  private final long size;
  private final boolean dense;
  private final boolean primitive;

  /** The last result of {@link #times}. Threads may race on it, as a shape is immutable. */
  private Shape repeated = Shape.EMPTY;

  private TypeMap(Element element) {
    this(Content.of(element), Shape.run(element.bytes()), 0, element.bytes(), false);
  }

  TypeMap(Content content, Shape shape, long lowerBound, long extent, boolean isResized) {
    this.content = content;
    this.shape = shape;
    this.lowerBound = lowerBound;
    this.extent = extent;
    this.isResized = isResized;
    element = content.element;
    size = shape.size();
    dense = shape.isRun() && shape.low() == 0 && size == extent && size > 0;
    primitive = dense && lowerBound == 0 && !isResized && size == element.bytes();
  }

  public static TypeMap of(Element element) {
    return PRIMITIVES[element.code()];
  }

  /** A real and an imaginary part, which count as one primitive and multiply as a whole. */
  public static TypeMap complex(Element part) {
    long bytes = 2L * part.bytes();
    return new TypeMap(Content.complex(part), Shape.run(bytes), 0, bytes, false);
  }

  /** The primitive that it is made of, or {@link Element#MIXED}. */
  public Element element() {
    return element;
  }

  /** What one element takes in a message. */
  public long size() {
    return size;
  }

  public long lowerBound() {
    return lowerBound;
  }

  /** From the start of one element to the start of the next. */
  public long extent() {
    return extent;
  }

  /** Where the data starts, whatever bounds the type was given. */
  public long trueLowerBound() {
    return shape.low();
  }

  /** Where the data ends. */
  public long trueUpperBound() {
    return shape.high();
  }

  /** The bytes of one element. */
  public Shape shape() {
    return shape;
  }

  /** Whether any number of elements lie in memory as they do in a message. */
  public boolean isDense() {
    return dense;
  }

  public boolean isPrimitive() {
    return primitive;
  }

  /** Whether it is made of complex numbers. */
  public boolean isComplex() {
    return content.isComplex;
  }

  /** If it is made of pairs of a number and an int, that number's type. */
  public @Nullable Element pairValue() {
    return content.pairValue;
  }

  /** Whether it is made of one primitive, each a whole number of them from the origin. */
  public boolean isRegular() {
    return content.isOnGrid && element != Element.MIXED && extent % element.bytes() == 0;
  }

  /**
   * The bytes of so many elements.
   *
   * @throws ArithmeticException if no memory could hold them
   */
  public Shape times(long count) {
    Shape last = repeated;
    if (last.size() != Math.multiplyExact(count, size)) {
      last = repeated = Shape.repeat(count, extent, shape);
    }
    return last;
  }

  /** How many primitives a message of this length holds, or -1 if it ends within one. */
  public long primitivesIn(long bytes) {
    return content.primitivesIn(bytes);
  }

  /** The length of a message of so many primitives. */
  public long bytesOf(long primitives) {
    return content.bytesOf(primitives);
  }

  /** Where the byte at a position of a message lies in the other byte order. */
  public long mirrorOf(long position) {
    return content.mirrorOf(position);
  }

  /** Such as "4,096 ints", or "3 elements of 100 doubles". */
  public String count(long count) {
    return primitive
        ? element.count(count)
        : String.format(
            Locale.ROOT,
            "%,d element%s of %s",
            count,
            count == 1 ? "" : "s",
            element.measure(size));
  }

  /** Such as "int", or "100 doubles in an extent of 8,000 bytes". */
  @Override
  public String toString() {
    return primitive
        ? element.keyword()
        : element.measure(size) + " in an extent of " + Element.BYTE.count(extent);
  }
}

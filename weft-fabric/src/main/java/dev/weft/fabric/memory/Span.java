package dev.weft.fabric.memory;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes in a primitive array, an NIO buffer, a segment or raw memory: a run of them, or those that
 * a {@link Shape} picks. It keeps that memory reachable. Spans are mutable so that one can serve
 * call after call without allocation.
 */
public final class Span {
  // Kinds are ints because storing a reference costs a garbage collector's barrier.
  static final int BYTES = 0;
  static final int SHORTS = 1;
  static final int CHARS = 2;
  static final int INTS = 3;
  static final int FLOATS = 4;
  static final int LONGS = 5;
  static final int DOUBLES = 6;
  static final int BOOLEANS = 7;

  /** Reached through the segment in {@link #base}, which checks that it is still open. */
  static final int SEGMENT = 8;

  /** Reached by the address in {@link #offset}. The base only keeps the memory alive. */
  static final int ADDRESS = 9;

  @Nullable Object base;
  int kind = BYTES;
  long offset;
  long length;
  boolean readOnly;
  boolean confined;

  /** Whether the owner of the arena has promised not to close it under an operation. */
  private boolean isVouchedFor;

  /** The size of the elements whose bytes lie in reverse order, or 0. */
  int swapUnit;

  /** The offset at which some swapped element starts. */
  long swapOrigin;

  /** If there is one, {@link #offset} is a position in it. */
  @Nullable Shape shape;

  /** The offset from which the shape counts. */
  long origin;

  /** An empty span. */
  public Span() {}

  /** A span over all of the memory, which must be of a kind that {@link #wrap} accepts. */
  public static Span of(Object memory) {
    Span span = new Span();
    Wrapping outcome = span.wrap(memory);
    if (outcome != Wrapping.DONE) {
      throw new IllegalArgumentException(memory.getClass().getSimpleName() + " is " + outcome);
    }
    return span;
  }

  /** Whether memory could be wrapped, and if not, why. */
  public enum Wrapping {
    DONE,
    NOT_PRIMITIVE_MEMORY,
    CLOSED,
    CONFINED_TO_ANOTHER_THREAD
  }

  /**
   * Covers all of a primitive array, a segment or an NIO buffer. A buffer counts from index 0 to
   * its capacity, whatever its position and limit.
   */
  public Wrapping wrap(Object memory) {
    if (memory instanceof Buffer buffer) {
      return Wrappers.buffer(this, buffer);
    }
    if (memory.getClass().isArray()) {
      return Wrappers.array(this, memory);
    }
    return memory instanceof MemorySegment segment
        ? Wrappers.segment(this, segment)
        : Wrapping.NOT_PRIMITIVE_MEMORY;
  }

  /** Covers raw memory that the caller keeps mapped. */
  public void wrapAddress(long address, long length) {
    set(null, ADDRESS, address, length);
  }

  /** Shrinks to a part of itself. */
  public void narrow(long from, long length) {
    Objects.checkFromIndexSize(from, length, this.length);
    offset += from;
    this.length = length;
  }

  /** Shrinks a run of bytes to those that a shape picks, counting from an origin within it. */
  public void arrange(long origin, Shape shape) {
    narrow(origin + shape.low, shape.high - shape.low);
    if (!shape.isRun()) {
      this.origin = offset - shape.low;
      this.shape = shape;
      offset = 0;
      length = shape.size;
    }
  }

  /** Covers a part of another span. */
  public void slice(Span whole, long from, long length) {
    Objects.checkFromIndexSize(from, length, whole.length);
    base = whole.base;
    kind = whole.kind;
    offset = whole.offset + from;
    this.length = length;
    readOnly = whole.readOnly;
    confined = whole.confined;
    isVouchedFor = whole.isVouchedFor;
    swapUnit = whole.swapUnit;
    swapOrigin = whole.swapOrigin;
    if (whole.shape != null) {
      takeShape(whole.shape, whole.origin);
    } else if (shape != null) {
      shape = null;
    }
  }

  /**
   * A part that lies in one run needs no shape, and so can be copied straight between processes.
   */
  private void takeShape(Shape shape, long origin) {
    boolean isRun = length == 0 || shape.runAt(offset) >= length;
    this.shape = isRun ? null : shape;
    this.origin = origin;
    if (isRun) {
      offset = origin + (length == 0 ? shape.low : shape.offsetOf(offset));
    }
  }

  /** Declares that this span holds whole elements of this size, in the non-native byte order. */
  public void swapBytes(int elementBytes) {
    swapUnit = elementBytes > 1 ? elementBytes : 0;
    swapOrigin = shape == null ? offset : origin + shape.low;
  }

  /** Becomes empty, and lets go of the memory. */
  public void clear() {
    set(null, BYTES, 0, 0);
  }

  void set(@Nullable Object base, int kind, long offset, long length) {
    this.base = base;
    this.kind = kind;
    this.offset = offset;
    this.length = length;
    readOnly = false;
    confined = false;
    isVouchedFor = false;
    swapUnit = 0;
    if (shape != null) {
      shape = null;
    }
  }

  public long length() {
    return length;
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  /** Whether the memory is safe to use only while the thread that wrapped it is inside the call. */
  public boolean isConfined() {
    return confined;
  }

  /** Whether only one thread may use a segment. Needs no native access. */
  public static boolean isConfined(MemorySegment segment) {
    return Wrappers.isConfined(segment);
  }

  /** Whether the bytes lie side by side, as they do in a message. */
  public boolean isPlain() {
    return swapUnit == 0 && shape == null;
  }

  /** Whether the application could free the memory by closing an arena. */
  public boolean isCloseable() {
    return kind == SEGMENT && !isVouchedFor && Wrappers.isCloseable(segment());
  }

  /**
   * Promises that the arena stays open until every operation on this memory has ended, so that
   * peers may reach it directly.
   */
  public void vouch() {
    isVouchedFor = true;
  }

  /** False once the arena that holds the memory has been closed. */
  public boolean isAlive() {
    return kind != SEGMENT || segment().scope().isAlive();
  }

  /** The fixed address of the first byte, or 0 if the bytes cannot be used where they lie. */
  public long address() {
    return isPlain() ? nativeAddress() : 0;
  }

  private long nativeAddress() {
    if (kind == SEGMENT) {
      MemorySegment segment = segment();
      return segment.isNative() && segment.scope().isAlive() ? segment.address() + offset : 0;
    }
    return kind == ADDRESS ? offset : 0;
  }

  boolean isNative() {
    return kind == ADDRESS || (kind == SEGMENT && segment().isNative());
  }

  /** False only if the two share no byte, even through different views of the same memory. */
  public boolean overlaps(Span other) {
    return Overlap.between(this, other);
  }

  /** Like {@link #overlaps}, but never true of spans that only interleave. It may take long. */
  public boolean surelyOverlaps(Span other) {
    return Overlap.surelyBetween(this, other);
  }

  /**
   * Copies bytes to another span. The two may overlap, unless one is not plain or has booleans of
   * another array.
   *
   * @throws IllegalStateException if the arena of either span has been closed
   */
  public void copyTo(long from, Span target, long to, long count) {
    Objects.checkFromIndexSize(from, count, length);
    Objects.checkFromIndexSize(to, count, target.length);
    if (count > 0) {
      Copier.copy(this, offset + from, target, target.offset + to, count);
    }
  }

  @SuppressWarnings("NullAway") // Only a span that is empty or raw has no base.
  Object memory() {
    return base;
  }

  MemorySegment segment() {
    return (MemorySegment) memory();
  }
}

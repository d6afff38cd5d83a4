package dev.weft.fabric.memory;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run of bytes in a primitive array, an NIO buffer, a segment or raw memory. It keeps that memory
 * reachable. Spans are mutable so that one can serve call after call without allocation.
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

  /** The size of the elements whose bytes lie in reverse order, or 0. */
  int swapUnit;

  /** The offset at which some swapped element starts. */
  long swapOrigin;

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

  /** Covers a part of another span. */
  public void slice(Span whole, long from, long length) {
    Objects.checkFromIndexSize(from, length, whole.length);
    base = whole.base;
    kind = whole.kind;
    offset = whole.offset + from;
    this.length = length;
    readOnly = whole.readOnly;
    confined = whole.confined;
    swapUnit = whole.swapUnit;
    swapOrigin = whole.swapOrigin;
  }

  /** Declares that this span holds whole elements of this size, in the non-native byte order. */
  public void swapBytes(int elementBytes) {
    swapUnit = elementBytes > 1 ? elementBytes : 0;
    swapOrigin = offset;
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
    swapUnit = 0;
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

  public boolean isSwapped() {
    return swapUnit != 0;
  }

  /** Whether the application could free the memory by closing an arena. */
  public boolean isCloseable() {
    return kind == SEGMENT && Wrappers.isCloseable(segment());
  }

  /** False once the arena that holds the memory has been closed. */
  public boolean isAlive() {
    return kind != SEGMENT || segment().scope().isAlive();
  }

  /** The fixed address of the first byte, or 0 if the bytes cannot be used where they lie. */
  public long address() {
    return isSwapped() ? 0 : nativeAddress();
  }

  private long nativeAddress() {
    if (kind == SEGMENT) {
      MemorySegment segment = segment();
      return segment.isNative() && segment.scope().isAlive() ? segment.address() + offset : 0;
    }
    return kind == ADDRESS ? offset : 0;
  }

  /** Whether the two share a byte, even through different views of the same memory. */
  @SuppressWarnings("ReferenceEquality")
  public boolean overlaps(Span other) {
    long start = nativeAddress();
    long otherStart = other.nativeAddress();
    if (length == 0 || other.length == 0 || (start == 0) != (otherStart == 0)) {
      return false;
    }
    if (start != 0) {
      return start < otherStart + other.length && otherStart < start + length;
    }
    if (base == other.base) {
      return offset < other.offset + other.length && other.offset < offset + length;
    }
    // Different objects share heap memory only if a segment is a view of the other.
    return (kind == SEGMENT || other.kind == SEGMENT)
        && kind != BOOLEANS
        && other.kind != BOOLEANS
        && Copier.view(this)
            .asSlice(offset, length)
            .asOverlappingSlice(Copier.view(other).asSlice(other.offset, other.length))
            .isPresent();
  }

  /**
   * Copies bytes to another span. The two may overlap, unless one has swapped bytes or booleans of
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

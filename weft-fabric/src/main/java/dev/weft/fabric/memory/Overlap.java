package dev.weft.fabric.memory;

import java.lang.foreign.MemorySegment;

/** Whether two spans share a byte, even through different views of the same memory. */
final class Overlap {
  /** Up to this length, the copy that guards against an overlap costs less than a close look. */
  private static final long SHORT_BYTES = 64 * 1024;

  private Overlap() {}

  /** May say yes of shaped spans that only interleave, if they are short or out of order. */
  static boolean between(Span a, Span b) {
    if (a.length == 0 || b.length == 0 || !boundsMeet(a, b)) {
      return false;
    }
    return (a.shape == null && b.shape == null)
        || a.length <= SHORT_BYTES
        || !isAscending(a)
        || !isAscending(b)
        || runsMeet(a, b);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean boundsMeet(Span a, Span b) {
    if (a.isNative() != b.isNative()) {
      return false;
    }
    if (a.isNative() || a.base == b.base) {
      return start(a) + low(a) < start(b) + high(b) && start(b) + low(b) < start(a) + high(a);
    }
    // Different objects share heap memory only if a segment is a view of the other.
    return (a.kind == Span.SEGMENT || b.kind == Span.SEGMENT)
        && a.kind != Span.BOOLEANS
        && b.kind != Span.BOOLEANS
        && bounds(a).asOverlappingSlice(bounds(b)).isPresent();
  }

  /** Walks along both, always stepping the one that is behind. */
  private static boolean runsMeet(Span a, Span b) {
    long inA = 0;
    long inB = 0;
    while (inA < a.length && inB < b.length) {
      long fromA = start(a) + offsetOf(a, inA);
      long fromB = start(b) + offsetOf(b, inB);
      long runA = runAt(a, inA);
      long runB = runAt(b, inB);
      if (fromA + runA <= fromB) {
        inA += runA;
      } else if (fromB + runB <= fromA) {
        inB += runB;
      } else {
        return true;
      }
    }
    return false;
  }

  private static MemorySegment bounds(Span span) {
    return Copier.view(span).asSlice(low(span), high(span) - low(span));
  }

  /**
   * Where the base lies: in the address space, or in the array that a heap segment is a view of.
   */
  private static long start(Span span) {
    return span.kind == Span.SEGMENT ? span.segment().address() : 0;
  }

  private static long low(Span span) {
    return span.shape == null ? span.offset : span.origin + span.shape.low;
  }

  private static long high(Span span) {
    return span.shape == null ? span.offset + span.length : span.origin + span.shape.high;
  }

  private static boolean isAscending(Span span) {
    return span.shape == null || span.shape.ascending;
  }

  private static long offsetOf(Span span, long index) {
    long position = span.offset + index;
    return span.shape == null ? position : span.origin + span.shape.offsetOf(position);
  }

  private static long runAt(Span span, long index) {
    long left = span.length - index;
    return span.shape == null ? left : Math.min(left, span.shape.runAt(span.offset + index));
  }
}

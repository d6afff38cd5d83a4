package dev.weft.fabric.memory;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Whether two spans share a byte, even through different views of the same memory. */
final class Overlap {
  /** Up to this length, the copy that guards against an overlap costs less than a close look. */
  private static final long SHORT_BYTES = 64 * 1024;

  private record Run(long from, long to) {}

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

  static boolean surelyBetween(Span a, Span b) {
    if (a.length == 0 || b.length == 0 || !boundsMeet(a, b)) {
      return false;
    }
    return (isAscending(a) && isAscending(b)) ? runsMeet(a, b) : sortedRunsMeet(a, b);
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

  private static boolean sortedRunsMeet(Span a, Span b) {
    ArrayDeque<Run> ofA = sortedRuns(a);
    ArrayDeque<Run> ofB = sortedRuns(b);
    while (!ofA.isEmpty() && !ofB.isEmpty()) {
      if (ofA.getFirst().to <= ofB.getFirst().from) {
        ofA.removeFirst();
      } else if (ofB.getFirst().to <= ofA.getFirst().from) {
        ofB.removeFirst();
      } else {
        return true;
      }
    }
    return false;
  }

  private static ArrayDeque<Run> sortedRuns(Span span) {
    List<Run> runs = new ArrayList<>();
    for (long index = 0; index < span.length; index += runAt(span, index)) {
      long from = start(span) + offsetOf(span, index);
      runs.add(new Run(from, from + runAt(span, index)));
    }
    runs.sort(Comparator.comparingLong(Run::from));
    return new ArrayDeque<>(runs);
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

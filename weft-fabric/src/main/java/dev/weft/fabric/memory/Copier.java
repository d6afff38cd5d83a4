package dev.weft.fabric.memory;

import static dev.weft.fabric.memory.RawMemory.ALL;
import static java.lang.foreign.MemorySegment.ofArray;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;

/** Copies between spans of any two kinds. Offsets here count from the base, and are in bounds. */
final class Copier {
  /** The element of each kind of array, indexed by kind. */
  private static final ValueLayout[] ELEMENTS = {
    ValueLayout.JAVA_BYTE,
    ValueLayout.JAVA_SHORT_UNALIGNED,
    ValueLayout.JAVA_CHAR_UNALIGNED,
    ValueLayout.JAVA_INT_UNALIGNED,
    ValueLayout.JAVA_FLOAT_UNALIGNED,
    ValueLayout.JAVA_LONG_UNALIGNED,
    ValueLayout.JAVA_DOUBLE_UNALIGNED,
  };

  private static final int[] SHIFTS = {0, 1, 1, 2, 2, 3, 3, 0};

  private Copier() {}

  /** In a span that has a shape, the offset is a position. */
  static void copy(Span source, long from, Span target, long to, long count) {
    if (source.shape == null) {
      fromRun(source, from, target, to, count);
    } else {
      source.shape.copy(source, source.origin, from, count, target, to, /* reads= */ true);
    }
  }

  /** Disregards the source's shape. */
  static void fromRun(Span source, long from, Span target, long to, long count) {
    if (target.shape == null) {
      betweenRuns(source, from, target, to, count);
    } else {
      target.shape.copy(target, target.origin, to, count, source, from, /* reads= */ false);
    }
  }

  /** Disregards both shapes. */
  static void betweenRuns(Span source, long from, Span target, long to, long count) {
    try {
      if ((source.swapUnit | target.swapUnit) != 0) {
        bytewise(source, from, target, to, count);
      } else if (count == Long.BYTES
          && Words.holdsLong(source, from)
          && Words.holdsLong(target, to)) {
        Words.putLong(target, to, Words.getLong(source, from));
      } else if (count == Integer.BYTES
          && Words.holdsInt(source, from)
          && Words.holdsInt(target, to)) {
        Words.putInt(target, to, Words.getInt(source, from));
      } else if (source.kind == Span.ADDRESS) {
        RawCopy.of(target).write(from, target.memory(), to, count);
      } else if (target.kind == Span.ADDRESS) {
        RawCopy.of(source).read(source.memory(), from, to, count);
      } else {
        withoutAddress(source, from, target, to, count);
      }
    } finally {
      Reference.reachabilityFence(source.base);
      Reference.reachabilityFence(target.base);
    }
  }

  private static void withoutAddress(Span source, long from, Span target, long to, long count) {
    if (source.kind == target.kind && wholeElements(source, from | to | count)) {
      System.arraycopy(
          source.memory(),
          index(source, from),
          target.memory(),
          index(source, to),
          index(source, count));
    } else if (source.kind == Span.BOOLEANS || target.kind == Span.BOOLEANS) {
      bytewise(source, from, target, to, count);
    } else if (source.kind == Span.SEGMENT && wholeElements(target, to | count)) {
      segmentToArray(source, from, target, to, count);
    } else if (target.kind == Span.SEGMENT && wholeElements(source, from | count)) {
      arrayToSegment(source, from, target, to, count);
    } else {
      throughViews(source, from, target, to, count);
    }
  }

  private static void segmentToArray(Span source, long from, Span target, long to, long count) {
    MemorySegment.copy(
        source.segment(),
        ELEMENTS[target.kind],
        from,
        target.memory(),
        index(target, to),
        index(target, count));
  }

  private static void arrayToSegment(Span source, long from, Span target, long to, long count) {
    MemorySegment.copy(
        source.memory(),
        index(source, from),
        target.segment(),
        ELEMENTS[source.kind],
        to,
        index(source, count));
  }

  private static void throughViews(Span source, long from, Span target, long to, long count) {
    MemorySegment.copy(
        view(source), ValueLayout.JAVA_BYTE, from, view(target), ValueLayout.JAVA_BYTE, to, count);
  }

  private static boolean wholeElements(Span span, long bytes) {
    return span.kind < Span.SEGMENT && Long.numberOfTrailingZeros(bytes) >= SHIFTS[span.kind];
  }

  private static int index(Span array, long bytes) {
    return (int) (bytes >> SHIFTS[array.kind]);
  }

  /** For memory that no segment can stand for: booleans, and elements with swapped bytes. */
  private static void bytewise(Span source, long from, Span target, long to, long count) {
    MemorySegment sourceView = view(source);
    MemorySegment targetView = view(target);
    for (long i = 0; i < count; i++) {
      long read = place(source, from + i);
      long write = place(target, to + i);
      byte value =
          source.memory() instanceof boolean[] booleans
              ? (byte) (booleans[(int) read] ? 1 : 0)
              : sourceView.get(ValueLayout.JAVA_BYTE, read);
      if (target.memory() instanceof boolean[] booleans) {
        booleans[(int) write] = value != 0;
      } else {
        targetView.set(ValueLayout.JAVA_BYTE, write, value);
      }
    }
  }

  /** Where the byte lies that would be at this offset in native order. */
  private static long place(Span span, long offset) {
    return span.swapUnit == 0
        ? offset
        : span.swapOrigin + ((offset - span.swapOrigin) ^ (span.swapUnit - 1));
  }

  static MemorySegment view(Span span) {
    return switch (span.kind) {
      case Span.ADDRESS -> ALL;
      case Span.SEGMENT -> span.segment();
      case Span.BYTES -> ofArray((byte[]) span.memory());
      case Span.SHORTS -> ofArray((short[]) span.memory());
      case Span.CHARS -> ofArray((char[]) span.memory());
      case Span.INTS -> ofArray((int[]) span.memory());
      case Span.FLOATS -> ofArray((float[]) span.memory());
      case Span.LONGS -> ofArray((long[]) span.memory());
      case Span.DOUBLES -> ofArray((double[]) span.memory());
      default -> MemorySegment.NULL;
    };
  }
}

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

  static void copy(Span source, long from, Span target, long to, long count) {
    try {
      if ((source.swapUnit | target.swapUnit) != 0) {
        bytewise(source, from, target, to, count);
      } else if (source.kind == Span.ADDRESS) {
        fromAddress(source, from, target, to, count);
      } else if (target.kind == Span.ADDRESS) {
        toAddress(source, from, target, to, count);
      } else {
        withoutAddress(source, from, target, to, count);
      }
    } finally {
      Reference.reachabilityFence(source.base);
      Reference.reachabilityFence(target.base);
    }
  }

  // Each case makes its own segment: the JIT then knows its class, and does not allocate it.
  private static void fromAddress(Span source, long from, Span target, long to, long count) {
    Object base = target.memory();
    switch (target.kind) {
      case Span.ADDRESS -> MemorySegment.copy(ALL, from, ALL, to, count);
      case Span.SEGMENT -> MemorySegment.copy(ALL, from, (MemorySegment) base, to, count);
      case Span.BYTES -> MemorySegment.copy(ALL, from, ofArray((byte[]) base), to, count);
      case Span.SHORTS -> MemorySegment.copy(ALL, from, ofArray((short[]) base), to, count);
      case Span.CHARS -> MemorySegment.copy(ALL, from, ofArray((char[]) base), to, count);
      case Span.INTS -> MemorySegment.copy(ALL, from, ofArray((int[]) base), to, count);
      case Span.FLOATS -> MemorySegment.copy(ALL, from, ofArray((float[]) base), to, count);
      case Span.LONGS -> MemorySegment.copy(ALL, from, ofArray((long[]) base), to, count);
      case Span.DOUBLES -> MemorySegment.copy(ALL, from, ofArray((double[]) base), to, count);
      default -> bytewise(source, from, target, to, count);
    }
  }

  private static void toAddress(Span source, long from, Span target, long to, long count) {
    Object base = source.memory();
    switch (source.kind) {
      case Span.SEGMENT -> MemorySegment.copy((MemorySegment) base, from, ALL, to, count);
      case Span.BYTES -> MemorySegment.copy(ofArray((byte[]) base), from, ALL, to, count);
      case Span.SHORTS -> MemorySegment.copy(ofArray((short[]) base), from, ALL, to, count);
      case Span.CHARS -> MemorySegment.copy(ofArray((char[]) base), from, ALL, to, count);
      case Span.INTS -> MemorySegment.copy(ofArray((int[]) base), from, ALL, to, count);
      case Span.FLOATS -> MemorySegment.copy(ofArray((float[]) base), from, ALL, to, count);
      case Span.LONGS -> MemorySegment.copy(ofArray((long[]) base), from, ALL, to, count);
      case Span.DOUBLES -> MemorySegment.copy(ofArray((double[]) base), from, ALL, to, count);
      default -> bytewise(source, from, target, to, count);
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
      MemorySegment.copy(
          source.segment(),
          ELEMENTS[target.kind],
          from,
          target.memory(),
          index(target, to),
          index(target, count));
    } else if (target.kind == Span.SEGMENT && wholeElements(source, from | count)) {
      MemorySegment.copy(
          source.memory(),
          index(source, from),
          target.segment(),
          ELEMENTS[source.kind],
          to,
          index(source, count));
    } else {
      MemorySegment.copy(view(source), from, view(target), to, count);
    }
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

  private static MemorySegment view(Span span) {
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

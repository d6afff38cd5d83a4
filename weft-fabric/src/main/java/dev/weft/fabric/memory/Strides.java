package dev.weft.fabric.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.ref.Reference;

/**
 * Copies single words that lie at even distances, such as a column of a matrix. The loops are short
 * so that the processor can wait for many rows at once.
 */
final class Strides {
  private Strides() {}

  /** Whether words of this size can be reached at an offset, and at each stride from it. */
  static boolean suit(Span span, long offset, long stride, long wordBytes) {
    if (span.swapUnit != 0 || (wordBytes != Long.BYTES && wordBytes != Integer.BYTES)) {
      return false;
    }
    return span.kind == Span.SEGMENT
        || (wordBytes == Long.BYTES
            ? Words.holdsLong(span, offset | stride)
            : Words.holdsInt(span, offset | stride));
  }

  /** Disregards both shapes. */
  static void copy(
      Span source,
      long from,
      long fromStride,
      Span target,
      long to,
      long toStride,
      int words,
      long wordBytes) {
    try {
      if (wordBytes == Long.BYTES) {
        for (int i = 0; i < words; i++, from += fromStride, to += toStride) {
          putLong(target, to, getLong(source, from));
        }
      } else {
        for (int i = 0; i < words; i++, from += fromStride, to += toStride) {
          putInt(target, to, getInt(source, from));
        }
      }
    } finally {
      Reference.reachabilityFence(source.base);
      Reference.reachabilityFence(target.base);
    }
  }

  private static long getLong(Span span, long offset) {
    return span.kind == Span.SEGMENT
        ? span.segment().get(JAVA_LONG_UNALIGNED, offset)
        : Words.getLong(span, offset);
  }

  private static void putLong(Span span, long offset, long bits) {
    if (span.kind == Span.SEGMENT) {
      span.segment().set(JAVA_LONG_UNALIGNED, offset, bits);
    } else {
      Words.putLong(span, offset, bits);
    }
  }

  private static int getInt(Span span, long offset) {
    return span.kind == Span.SEGMENT
        ? span.segment().get(JAVA_INT_UNALIGNED, offset)
        : Words.getInt(span, offset);
  }

  private static void putInt(Span span, long offset, int bits) {
    if (span.kind == Span.SEGMENT) {
      span.segment().set(JAVA_INT_UNALIGNED, offset, bits);
    } else {
      Words.putInt(span, offset, bits);
    }
  }
}

package dev.weft.fabric.memory;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Copies one scalar with a load and a store. Most small messages are one, and a bulk copy takes
 * several times as long to set up.
 */
final class Words {
  private static final VarHandle RAW_LONG = ValueLayout.JAVA_LONG_UNALIGNED.varHandle();
  private static final VarHandle RAW_INT = ValueLayout.JAVA_INT_UNALIGNED.varHandle();
  private static final VarHandle BYTES_AS_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private Words() {}

  static boolean holdsLong(Span span, long offset) {
    int kind = span.kind;
    return kind == Span.ADDRESS
        || kind == Span.BYTES
        || ((kind == Span.DOUBLES || kind == Span.LONGS) && (offset & 7) == 0);
  }

  static boolean holdsInt(Span span, long offset) {
    int kind = span.kind;
    return kind == Span.ADDRESS
        || ((kind == Span.INTS || kind == Span.FLOATS) && (offset & 3) == 0);
  }

  static long getLong(Span span, long offset) {
    return switch (span.kind) {
      case Span.ADDRESS -> (long) RAW_LONG.get(RawMemory.ALL, offset);
      case Span.BYTES -> (long) BYTES_AS_LONG.get((byte[]) span.memory(), (int) offset);
      case Span.LONGS -> ((long[]) span.memory())[(int) (offset >> 3)];
      default -> Double.doubleToRawLongBits(((double[]) span.memory())[(int) (offset >> 3)]);
    };
  }

  static void putLong(Span span, long offset, long bits) {
    switch (span.kind) {
      case Span.ADDRESS -> RAW_LONG.set(RawMemory.ALL, offset, bits);
      case Span.BYTES -> BYTES_AS_LONG.set((byte[]) span.memory(), (int) offset, bits);
      case Span.LONGS -> ((long[]) span.memory())[(int) (offset >> 3)] = bits;
      default -> ((double[]) span.memory())[(int) (offset >> 3)] = Double.longBitsToDouble(bits);
    }
  }

  static int getInt(Span span, long offset) {
    return switch (span.kind) {
      case Span.ADDRESS -> (int) RAW_INT.get(RawMemory.ALL, offset);
      case Span.INTS -> ((int[]) span.memory())[(int) (offset >> 2)];
      default -> Float.floatToRawIntBits(((float[]) span.memory())[(int) (offset >> 2)]);
    };
  }

  static void putInt(Span span, long offset, int bits) {
    switch (span.kind) {
      case Span.ADDRESS -> RAW_INT.set(RawMemory.ALL, offset, bits);
      case Span.INTS -> ((int[]) span.memory())[(int) (offset >> 2)] = bits;
      default -> ((float[]) span.memory())[(int) (offset >> 2)] = Float.intBitsToFloat(bits);
    }
  }
}

package dev.weft.mpi.core;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Finds out whether two buffers share a byte, even through different views of the same memory. */
final class Overlap {
  private Overlap() {}

  static boolean between(Operand a, Operand b) {
    if (a.span.overlaps(b.span)) {
      return true;
    }
    if (a.span.length() == 0 || b.span.length() == 0 || (isPlain(a) && isPlain(b))) {
      return false;
    }
    MemorySegment first = segment(a);
    MemorySegment second = segment(b);
    return first != null && second != null && first.asOverlappingSlice(second).isPresent();
  }

  /** Whether its span knows the array or the address, so that comparing spans is enough. */
  private static boolean isPlain(Operand operand) {
    return operand.span.address() != 0
        || (operand.memory instanceof Buffer buffer
            ? buffer.hasArray()
            : !(operand.memory instanceof MemorySegment));
  }

  /** Null for memory that no segment can be a view of. */
  private static @Nullable MemorySegment segment(Operand operand) {
    MemorySegment whole =
        switch (operand.memory) {
          case MemorySegment segment -> segment;
          case Buffer buffer -> segment(buffer);
          case byte[] array -> MemorySegment.ofArray(array);
          case char[] array -> MemorySegment.ofArray(array);
          case short[] array -> MemorySegment.ofArray(array);
          case int[] array -> MemorySegment.ofArray(array);
          case long[] array -> MemorySegment.ofArray(array);
          case float[] array -> MemorySegment.ofArray(array);
          case double[] array -> MemorySegment.ofArray(array);
          case null, default -> null;
        };
    return whole == null ? null : whole.asSlice(operand.offset, operand.span.length());
  }

  private static @Nullable MemorySegment segment(Buffer buffer) {
    try {
      return MemorySegment.ofBuffer(buffer.duplicate().clear());
    } catch (IllegalArgumentException wrapsText) {
      return null;
    }
  }
}

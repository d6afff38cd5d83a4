package dev.weft.mpi.reduce;

import dev.weft.fabric.memory.Span;
import java.util.EnumMap;
import java.util.Map;

/**
 * Combines elements that lie in any kind of memory, by passing them in blocks through a pair of
 * typed arrays that stay in the first-level cache.
 */
public final class Reducer {
  private static final int BLOCK_ELEMENTS = 512;

  private final Map<Element, Block> blocks = new EnumMap<>(Element.class);

  /** Sets each element of the result, which may be either operand, to {@code left op right}. */
  public void reduce(
      Operator operator,
      Element type,
      Span left,
      long leftFrom,
      Span right,
      long rightFrom,
      Span result,
      long resultFrom,
      long length) {
    Block block = blocks.get(type);
    if (block == null) {
      block = new Block(type);
      blocks.put(type, block);
    }
    long blockBytes = block.leftSpan.length();
    for (long done = 0; done < length; done += blockBytes) {
      int bytes = (int) Math.min(blockBytes, length - done);
      left.copyTo(leftFrom + done, block.leftSpan, 0, bytes);
      right.copyTo(rightFrom + done, block.rightSpan, 0, bytes);
      block.apply(operator, bytes / type.bytes());
      block.leftSpan.copyTo(0, result, resultFrom + done, bytes);
    }
  }

  private static final class Block {
    final Element type;
    final Object left;
    final Object right;
    final Span leftSpan;
    final Span rightSpan;

    // Types narrower than an int are widened, as Java's own arithmetic does.
    final int[] wideLeft;
    final int[] wideRight;

    Block(Element type) {
      this.type = type;
      left = newArray(type);
      right = newArray(type);
      leftSpan = Span.of(left);
      rightSpan = Span.of(right);
      wideLeft = new int[type.bytes() < Integer.BYTES ? BLOCK_ELEMENTS : 0];
      wideRight = wideLeft.clone();
    }

    private static Object newArray(Element type) {
      return switch (type) {
        case BYTE, UNSIGNED_BYTE, BOOLEAN -> new byte[BLOCK_ELEMENTS];
        case CHAR, SHORT -> new short[BLOCK_ELEMENTS];
        case INT -> new int[BLOCK_ELEMENTS];
        case LONG -> new long[BLOCK_ELEMENTS];
        case FLOAT -> new float[BLOCK_ELEMENTS];
        case DOUBLE -> new double[BLOCK_ELEMENTS];
      };
    }

    void apply(Operator operator, int count) {
      switch (type) {
        case INT -> Kernels.apply(operator, (int[]) left, (int[]) right, count);
        case LONG -> Kernels.apply(operator, (long[]) left, (long[]) right, count);
        case FLOAT -> Kernels.apply(operator, (float[]) left, (float[]) right, count);
        case DOUBLE -> Kernels.apply(operator, (double[]) left, (double[]) right, count);
        case BYTE -> applyToBytes(operator, -1, count);
        case UNSIGNED_BYTE, BOOLEAN -> applyToBytes(operator, 0xFF, count);
        case SHORT -> applyToShorts(operator, -1, count);
        case CHAR -> applyToShorts(operator, 0xFFFF, count);
      }
    }

    private void applyToBytes(Operator operator, int mask, int count) {
      byte[] a = (byte[]) left;
      byte[] b = (byte[]) right;
      for (int i = 0; i < count; i++) {
        wideLeft[i] = a[i] & mask;
        wideRight[i] = b[i] & mask;
      }
      Kernels.apply(operator, wideLeft, wideRight, count);
      for (int i = 0; i < count; i++) {
        a[i] = (byte) wideLeft[i];
      }
    }

    private void applyToShorts(Operator operator, int mask, int count) {
      short[] a = (short[]) left;
      short[] b = (short[]) right;
      for (int i = 0; i < count; i++) {
        wideLeft[i] = a[i] & mask;
        wideRight[i] = b[i] & mask;
      }
      Kernels.apply(operator, wideLeft, wideRight, count);
      for (int i = 0; i < count; i++) {
        a[i] = (short) wideLeft[i];
      }
    }
  }
}

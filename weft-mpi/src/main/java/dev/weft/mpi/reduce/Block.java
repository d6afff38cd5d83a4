package dev.weft.mpi.reduce;

import dev.weft.fabric.memory.Span;
import dev.weft.mpi.type.Element;

/** A pair of typed arrays that stays in the first-level cache, and on which operators work. */
public final class Block {
  public static final int ELEMENTS = 512;

  private final Element type;
  private final Object left;
  private final Object right;
  private final Span leftSpan;
  private final Span rightSpan;

  // Types narrower than an int are widened, as Java's own arithmetic does.
  private final int[] wideLeft;
  private final int[] wideRight;

  Block(Element type) {
    this.type = type;
    left = newArray(type);
    right = newArray(type);
    leftSpan = Span.of(left);
    rightSpan = Span.of(right);
    wideLeft = new int[type.bytes() < Integer.BYTES ? ELEMENTS : 0];
    wideRight = wideLeft.clone();
  }

  private static Object newArray(Element type) {
    return switch (type) {
      case BYTE, UNSIGNED_BYTE, BOOLEAN, MIXED, OBJECT -> new byte[ELEMENTS];
      case CHAR, SHORT -> new short[ELEMENTS];
      case INT -> new int[ELEMENTS];
      case LONG -> new long[ELEMENTS];
      case FLOAT -> new float[ELEMENTS];
      case DOUBLE -> new double[ELEMENTS];
    };
  }

  /** The left operands, and afterwards the results. */
  public Span left() {
    return leftSpan;
  }

  public Span right() {
    return rightSpan;
  }

  /** Combines the elements in the first bytes of the two. */
  public void apply(Operator operator, int bytes) {
    int count = bytes >> Integer.numberOfTrailingZeros(type.bytes());
    switch (type) {
      case INT -> Kernels.apply(operator, (int[]) left, (int[]) right, count);
      case LONG -> Kernels.apply(operator, (long[]) left, (long[]) right, count);
      case FLOAT -> Kernels.apply(operator, (float[]) left, (float[]) right, count);
      case DOUBLE -> Kernels.apply(operator, (double[]) left, (double[]) right, count);
      case BYTE -> applyToBytes(operator, -1, count);
      case UNSIGNED_BYTE, BOOLEAN, MIXED, OBJECT -> applyToBytes(operator, 0xFF, count);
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

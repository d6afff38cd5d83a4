package dev.weft.mpi.reduce;

/**
 * Computes {@code a[i] = a[i] op b[i]}. Each loop is written out, with both arrays indexed from 0,
 * because that is the shape that the JIT turns into vector instructions.
 */
final class Kernels {
  private Kernels() {}

  static void apply(Operator operator, int[] a, int[] b, int count) {
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < count; i++) {
          a[i] += b[i];
        }
      }
      case PRODUCT -> {
        for (int i = 0; i < count; i++) {
          a[i] *= b[i];
        }
      }
      case MIN -> {
        for (int i = 0; i < count; i++) {
          a[i] = Math.min(a[i], b[i]);
        }
      }
      case MAX -> {
        for (int i = 0; i < count; i++) {
          a[i] = Math.max(a[i], b[i]);
        }
      }
      case AND -> {
        for (int i = 0; i < count; i++) {
          a[i] &= b[i];
        }
      }
      case OR -> {
        for (int i = 0; i < count; i++) {
          a[i] |= b[i];
        }
      }
      case XOR -> {
        for (int i = 0; i < count; i++) {
          a[i] ^= b[i];
        }
      }
      case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> {
        for (int i = 0; i < count; i++) {
          a[i] = logical(operator, a[i] != 0, b[i] != 0);
        }
      }
      default -> throw new IllegalArgumentException(operator + " of ints");
    }
  }

  static void apply(Operator operator, long[] a, long[] b, int count) {
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < count; i++) {
          a[i] += b[i];
        }
      }
      case PRODUCT -> {
        for (int i = 0; i < count; i++) {
          a[i] *= b[i];
        }
      }
      case MIN -> {
        for (int i = 0; i < count; i++) {
          a[i] = Math.min(a[i], b[i]);
        }
      }
      case MAX -> {
        for (int i = 0; i < count; i++) {
          a[i] = Math.max(a[i], b[i]);
        }
      }
      case AND -> {
        for (int i = 0; i < count; i++) {
          a[i] &= b[i];
        }
      }
      case OR -> {
        for (int i = 0; i < count; i++) {
          a[i] |= b[i];
        }
      }
      case XOR -> {
        for (int i = 0; i < count; i++) {
          a[i] ^= b[i];
        }
      }
      case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> {
        for (int i = 0; i < count; i++) {
          a[i] = logical(operator, a[i] != 0, b[i] != 0);
        }
      }
      default -> throw new IllegalArgumentException(operator + " of longs");
    }
  }

  static void apply(Operator operator, float[] a, float[] b, int count) {
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < count; i++) {
          a[i] += b[i];
        }
      }
      case PRODUCT -> {
        for (int i = 0; i < count; i++) {
          a[i] *= b[i];
        }
      }
      case MIN -> {
        for (int i = 0; i < count; i++) {
          a[i] = Math.min(a[i], b[i]);
        }
      }
      case MAX -> {
        for (int i = 0; i < count; i++) {
          a[i] = Math.max(a[i], b[i]);
        }
      }
      default -> throw new IllegalArgumentException(operator + " of floats");
    }
  }

  static void apply(Operator operator, double[] a, double[] b, int count) {
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < count; i++) {
          a[i] += b[i];
        }
      }
      case PRODUCT -> {
        for (int i = 0; i < count; i++) {
          a[i] *= b[i];
        }
      }
      case MIN -> {
        for (int i = 0; i < count; i++) {
          a[i] = Math.min(a[i], b[i]);
        }
      }
      case MAX -> {
        for (int i = 0; i < count; i++) {
          a[i] = Math.max(a[i], b[i]);
        }
      }
      default -> throw new IllegalArgumentException(operator + " of doubles");
    }
  }

  private static int logical(Operator operator, boolean a, boolean b) {
    boolean result =
        operator == Operator.LOGICAL_AND
            ? a && b
            : operator == Operator.LOGICAL_OR ? a || b : a != b;
    return result ? 1 : 0;
  }
}

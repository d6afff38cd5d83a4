package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** A view of one element of {@link MPI#DOUBLE_COMPLEX}. An index counts complex numbers. */
public final class DoubleComplex {
  private final DoubleBuffer parts;

  private DoubleComplex(DoubleBuffer parts) {
    this.parts = parts;
  }

  /** A view of the first number in a buffer. */
  public static DoubleComplex get(DoubleBuffer buffer) {
    return get(buffer, 0);
  }

  /** A view of the number with this index in a buffer. */
  public static DoubleComplex get(DoubleBuffer buffer, int index) {
    return new DoubleComplex(MPI.slice(buffer.duplicate(), Math.multiplyExact(2, index)));
  }

  /** A view of the first number in an array. */
  public static DoubleComplex get(double[] array) {
    return get(array, 0);
  }

  /** A view of the number with this index in an array. */
  public static DoubleComplex get(double[] array, int index) {
    return get(DoubleBuffer.wrap(array), index);
  }

  /** A view of the first number in some bytes. */
  public static DoubleComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  /** A view of the number with this index in some bytes. */
  public static DoubleComplex get(ByteBuffer buffer, int index) {
    return get(buffer.duplicate().clear().order(buffer.order()).asDoubleBuffer(), index);
  }

  /** The real part. */
  public double getReal() {
    return parts.get(0);
  }

  /** The imaginary part. */
  public double getImag() {
    return parts.get(1);
  }

  /** Writes the real part. */
  public void putReal(double real) {
    parts.put(0, real);
  }

  /** Writes the imaginary part. */
  public void putImag(double imag) {
    parts.put(1, imag);
  }

  /** The buffer from this number on. */
  public DoubleBuffer getBuffer() {
    return parts.duplicate();
  }
}

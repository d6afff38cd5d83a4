package mpi;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** A view of one element of {@link MPI#FLOAT_COMPLEX}. An index counts complex numbers. */
public final class FloatComplex {
  private final FloatBuffer parts;

  private FloatComplex(FloatBuffer parts) {
    this.parts = parts;
  }

  /** A view of the first number in a buffer. */
  public static FloatComplex get(FloatBuffer buffer) {
    return get(buffer, 0);
  }

  /** A view of the number with this index in a buffer. */
  public static FloatComplex get(FloatBuffer buffer, int index) {
    return new FloatComplex(MPI.slice(buffer.duplicate(), Math.multiplyExact(2, index)));
  }

  /** A view of the first number in an array. */
  public static FloatComplex get(float[] array) {
    return get(array, 0);
  }

  /** A view of the number with this index in an array. */
  public static FloatComplex get(float[] array, int index) {
    return get(FloatBuffer.wrap(array), index);
  }

  /** A view of the first number in some bytes. */
  public static FloatComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  /** A view of the number with this index in some bytes. */
  public static FloatComplex get(ByteBuffer buffer, int index) {
    return get(buffer.duplicate().clear().order(buffer.order()).asFloatBuffer(), index);
  }

  /** The real part. */
  public float getReal() {
    return parts.get(0);
  }

  /** The imaginary part. */
  public float getImag() {
    return parts.get(1);
  }

  /** Writes the real part. */
  public void putReal(float real) {
    parts.put(0, real);
  }

  /** Writes the imaginary part. */
  public void putImag(float imag) {
    parts.put(1, imag);
  }

  /** The buffer from this number on. */
  public FloatBuffer getBuffer() {
    return parts.duplicate();
  }
}

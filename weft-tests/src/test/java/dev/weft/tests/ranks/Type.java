package dev.weft.tests.ranks;

import dev.weft.mpi.Datatype;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.SplittableRandom;
import mpi.MPI;

/** The primitives, as the tests' own model of them. Values travel as bytes in native order. */
public enum Type {
  BYTE(byte.class, 1),
  BOOLEAN(boolean.class, 1),
  CHAR(char.class, 2),
  SHORT(short.class, 2),
  INT(int.class, 4),
  LONG(long.class, 8),
  FLOAT(float.class, 4),
  DOUBLE(double.class, 8);

  public final int bytes;
  final Class<?> primitive;

  Type(Class<?> primitive, int bytes) {
    this.primitive = primitive;
    this.bytes = bytes;
  }

  public Datatype inNewApi() {
    return switch (this) {
      case BYTE -> Datatype.BYTE;
      case BOOLEAN -> Datatype.BOOLEAN;
      case CHAR -> Datatype.CHAR;
      case SHORT -> Datatype.SHORT;
      case INT -> Datatype.INT;
      case LONG -> Datatype.LONG;
      case FLOAT -> Datatype.FLOAT;
      case DOUBLE -> Datatype.DOUBLE;
    };
  }

  public mpi.Datatype inDialect() {
    return switch (this) {
      case BYTE -> MPI.BYTE;
      case BOOLEAN -> MPI.BOOLEAN;
      case CHAR -> MPI.CHAR;
      case SHORT -> MPI.SHORT;
      case INT -> MPI.INT;
      case LONG -> MPI.LONG;
      case FLOAT -> MPI.FLOAT;
      case DOUBLE -> MPI.DOUBLE;
    };
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Elements with any bits that the type can hold. */
  public byte[] random(long seed, int count) {
    byte[] values = new byte[count * bytes];
    new SplittableRandom(seed).nextBytes(values);
    for (int i = 0; this == BOOLEAN && i < count; i++) {
      values[i] &= 1;
    }
    return values;
  }

  /** Casts each value to this type. */
  public byte[] encode(long[] values) {
    ByteBuffer out = ByteBuffer.allocate(values.length * bytes).order(ByteOrder.nativeOrder());
    for (long value : values) {
      switch (this) {
        case BYTE, BOOLEAN -> out.put((byte) value);
        case CHAR, SHORT -> out.putShort((short) value);
        case INT -> out.putInt((int) value);
        case LONG -> out.putLong(value);
        case FLOAT -> out.putFloat((float) value);
        case DOUBLE -> out.putDouble((double) value);
      }
    }
    return out.array();
  }

  Buffer view(ByteBuffer buffer) {
    return switch (this) {
      case BYTE, BOOLEAN -> buffer;
      case CHAR -> buffer.asCharBuffer();
      case SHORT -> buffer.asShortBuffer();
      case INT -> buffer.asIntBuffer();
      case LONG -> buffer.asLongBuffer();
      case FLOAT -> buffer.asFloatBuffer();
      case DOUBLE -> buffer.asDoubleBuffer();
    };
  }

  static Buffer wrap(Object array) {
    return switch (array) {
      case byte[] a -> ByteBuffer.wrap(a).order(ByteOrder.nativeOrder());
      case char[] a -> CharBuffer.wrap(a);
      case short[] a -> ShortBuffer.wrap(a);
      case int[] a -> IntBuffer.wrap(a);
      case long[] a -> LongBuffer.wrap(a);
      case float[] a -> FloatBuffer.wrap(a);
      default -> DoubleBuffer.wrap((double[]) array);
    };
  }
}

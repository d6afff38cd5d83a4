package dev.weft.mpi.reduce;

import dev.weft.fabric.memory.Shape;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** A pair of buffers for the operators that take more than one primitive at a time. */
final class Bench {
  /** A user's function gets this much at a time, or one element if that is more. */
  private static final int BYTES = 64 * 1024;

  final Span left = new Span();

  /** The right operands, and afterwards the results. */
  final Span right = new Span();

  private ByteBuffer leftBytes = allocate(0);
  private ByteBuffer rightBytes = allocate(0);
  private int count;
  private int reach;

  /** Makes room for the start of a message, and returns how many of its bytes that is. */
  long prepare(Combiner combiner, TypeMap type, long length) {
    long unitBytes = combiner.unitBytes(type);
    Shape shape;
    if (combiner instanceof UserOperator user) {
      TypeMap unit = user.unitOf(type);
      count =
          Math.clamp(
              BYTES / Math.max(unitBytes, unit.extent()),
              1,
              (int) Math.min(BYTES, length / unitBytes));
      shape = unit.times(count);
      reach = Math.toIntExact(Math.max(shape.high(), count * unit.extent()));
    } else {
      count = (int) (Math.min(length, BYTES) / unitBytes);
      reach = (int) (count * unitBytes);
      shape = null;
    }
    if (reach > leftBytes.capacity() || leftBytes.capacity() > Math.max(reach, 4 * BYTES)) {
      leftBytes = allocate(reach);
      rightBytes = allocate(reach);
    }
    left.wrap(leftBytes);
    right.wrap(rightBytes);
    if (shape != null) {
      left.arrange(0, shape);
      right.arrange(0, shape);
    }
    return count * unitBytes;
  }

  void apply(Combiner combiner, TypeMap type) {
    if (combiner instanceof UserOperator user) {
      user.function().apply(view(leftBytes), view(rightBytes), count);
    } else if (combiner == Operator.PRODUCT) {
      multiply(type.element());
    } else {
      locate(Objects.requireNonNull(type.pairValue()), combiner == Operator.MIN_LOCATION ? 1 : -1);
    }
  }

  /** The function may move a buffer's position and limit, and may go by its capacity. */
  private ByteBuffer view(ByteBuffer bytes) {
    return bytes.slice(0, reach).order(ByteOrder.nativeOrder());
  }

  private void multiply(Element part) {
    for (int at = 0; at < reach; at += 2 * part.bytes()) {
      if (part == Element.FLOAT) {
        float a = leftBytes.getFloat(at);
        float b = leftBytes.getFloat(at + Float.BYTES);
        float c = rightBytes.getFloat(at);
        float d = rightBytes.getFloat(at + Float.BYTES);
        rightBytes.putFloat(at, a * c - b * d).putFloat(at + Float.BYTES, a * d + b * c);
      } else {
        double a = leftBytes.getDouble(at);
        double b = leftBytes.getDouble(at + Double.BYTES);
        double c = rightBytes.getDouble(at);
        double d = rightBytes.getDouble(at + Double.BYTES);
        rightBytes.putDouble(at, a * c - b * d).putDouble(at + Double.BYTES, a * d + b * c);
      }
    }
  }

  /** Keeps the pair whose value, times the sign, is less. NaN beats all, as in Math.min and max. */
  private void locate(Element value, int sign) {
    int pairBytes = value.bytes() + Integer.BYTES;
    for (int at = 0; at < reach; at += pairBytes) {
      int order =
          switch (value) {
            case FLOAT -> compare(leftBytes.getFloat(at), rightBytes.getFloat(at), sign);
            case DOUBLE -> compare(leftBytes.getDouble(at), rightBytes.getDouble(at), sign);
            default ->
                sign * Long.compare(integer(leftBytes, at, value), integer(rightBytes, at, value));
          };
      int index = at + value.bytes();
      if (order < 0 || (order == 0 && leftBytes.getInt(index) < rightBytes.getInt(index))) {
        rightBytes.put(at, leftBytes, at, pairBytes);
      }
    }
  }

  private static int compare(double a, double b, int sign) {
    return a < b ? -sign : a > b ? sign : Boolean.compare(Double.isNaN(b), Double.isNaN(a));
  }

  private static long integer(ByteBuffer bytes, int at, Element type) {
    return switch (type) {
      case LONG -> bytes.getLong(at);
      case INT -> bytes.getInt(at);
      case SHORT -> bytes.getShort(at);
      case CHAR -> bytes.getChar(at);
      case BYTE -> bytes.get(at);
      default -> Byte.toUnsignedInt(bytes.get(at));
    };
  }

  private static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
  }
}

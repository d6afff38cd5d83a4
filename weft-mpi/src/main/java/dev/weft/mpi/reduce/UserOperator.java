package dev.weft.mpi.reduce;

import dev.weft.mpi.type.TypeMap;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A function of the user's, which must be associative.
 *
 * @param unit the type that the function takes, or null for whichever the call has
 */
public record UserOperator(Function function, boolean isCommutative, @Nullable TypeMap unit)
    implements Combiner {

  /** The most that one element may span, since the function sees it in a buffer. */
  private static final long MAX_ELEMENT_BYTES = Integer.MAX_VALUE - 8;

  /** What the user wrote. */
  public interface Function {
    /**
     * Sets each right element to {@code left op right}. The buffers are in the machine's byte
     * order, and the elements lie in them as their type says.
     */
    void apply(ByteBuffer left, ByteBuffer right, int count);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean appliesTo(TypeMap type) {
    if (unit != null) {
      return unit == type || (unit.isPrimitive() && unit.element() == type.element());
    }
    return type.shape().low() >= 0
        && type.extent() >= 0
        && Math.max(type.shape().high(), type.extent()) <= MAX_ELEMENT_BYTES;
  }

  @Override
  public long unitBytes(TypeMap type) {
    return Math.max(1, unitOf(type).size());
  }

  TypeMap unitOf(TypeMap type) {
    return unit == null ? type : unit;
  }

  @Override
  public String toString() {
    return unit == null
        ? "the user's operator"
        : "an operator on " + unit.element().measure(unit.size());
  }
}

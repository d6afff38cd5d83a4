package dev.weft.mpi.reduce;

import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.Objects;

/** The built-in ways to combine two elements. */
public enum Operator implements Combiner {
  SUM,
  PRODUCT,
  MIN,
  MAX,
  AND,
  OR,
  XOR,
  /** Takes every integer but 0 as true, as C does, and gives 0 or 1. */
  LOGICAL_AND,
  LOGICAL_OR,
  LOGICAL_XOR,
  /** Of two pairs of a value and an index, the one with the lesser value, or else lesser index. */
  MIN_LOCATION,
  /** The pair with the greater value, or else the lesser index. */
  MAX_LOCATION,
  /** The right operand. For windows only. */
  REPLACE,
  /** The left operand. For windows only. */
  NO_OP;

  @Override
  public boolean isCommutative() {
    return this != REPLACE && this != NO_OP;
  }

  @Override
  public boolean appliesTo(TypeMap type) {
    Element element = type.element();
    return switch (this) {
      case SUM, PRODUCT -> element != Element.BOOLEAN && element != Element.MIXED;
      case MIN, MAX -> element != Element.MIXED && !type.isComplex();
      case AND, OR, XOR, LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR ->
          element != Element.FLOAT && element != Element.DOUBLE && element != Element.MIXED;
      case MIN_LOCATION, MAX_LOCATION -> type.pairValue() != null;
      case REPLACE, NO_OP -> true;
    };
  }

  @Override
  public long unitBytes(TypeMap type) {
    if (this == MIN_LOCATION || this == MAX_LOCATION) {
      return Objects.requireNonNull(type.pairValue()).bytes() + (long) Integer.BYTES;
    }
    return type.element().bytes() * (type.isComplex() ? 2L : 1L);
  }

  /** Whether it takes the primitives of a type one by one, as a {@link Block} does. */
  public boolean isElementwise(TypeMap type) {
    return switch (this) {
      case MIN_LOCATION, MAX_LOCATION, REPLACE, NO_OP -> false;
      case PRODUCT -> !type.isComplex();
      default -> true;
    };
  }
}

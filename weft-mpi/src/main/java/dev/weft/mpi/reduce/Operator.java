package dev.weft.mpi.reduce;

/** The built-in ways to combine two elements. All are commutative. */
public enum Operator {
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
  LOGICAL_XOR;

  public boolean appliesTo(Element type) {
    return switch (this) {
      case SUM, PRODUCT -> type != Element.BOOLEAN;
      case MIN, MAX -> true;
      case AND, OR, XOR, LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR ->
          type != Element.FLOAT && type != Element.DOUBLE;
    };
  }
}

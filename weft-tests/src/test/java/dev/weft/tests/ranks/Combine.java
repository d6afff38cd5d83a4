package dev.weft.tests.ranks;

/** The operators, as the tests' own model of them. */
public enum Combine {
  SUM,
  PRODUCT,
  MIN,
  MAX,
  AND,
  OR,
  XOR,
  LOGICAL_AND,
  LOGICAL_OR,
  LOGICAL_XOR;

  public long apply(long a, long b) {
    return switch (this) {
      case SUM -> a + b;
      case PRODUCT -> a * b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case LOGICAL_AND -> a != 0 && b != 0 ? 1 : 0;
      case LOGICAL_OR -> a != 0 || b != 0 ? 1 : 0;
      case LOGICAL_XOR -> (a != 0) != (b != 0) ? 1 : 0;
    };
  }

  public boolean appliesTo(Type type, Api api) {
    return switch (this) {
      case SUM, PRODUCT -> type != Type.BOOLEAN;
      case MIN, MAX -> true;
      case AND, OR, XOR -> !type.isFloating();
      case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> !type.isFloating() && api.isDialect();
    };
  }
}

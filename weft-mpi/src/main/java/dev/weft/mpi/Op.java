package dev.weft.mpi;

import dev.weft.mpi.reduce.Operator;

/** How a reduction combines elements. Each behaves as Java's own operator does for the type. */
public final class Op {
  /** {@code a + b}, for numbers. */
  public static final Op SUM = new Op(Operator.SUM);

  /** {@code a * b}, for numbers. */
  public static final Op PRODUCT = new Op(Operator.PRODUCT);

  /** {@code Math.min(a, b)}. False is less than true. */
  public static final Op MIN = new Op(Operator.MIN);

  /** {@code Math.max(a, b)}. False is less than true. */
  public static final Op MAX = new Op(Operator.MAX);

  /** {@code a & b}, for booleans and integers. */
  public static final Op AND = new Op(Operator.AND);

  /** {@code a | b}, for booleans and integers. */
  public static final Op OR = new Op(Operator.OR);

  /** {@code a ^ b}, for booleans and integers. */
  public static final Op XOR = new Op(Operator.XOR);

  final Operator operator;

  private Op(Operator operator) {
    this.operator = operator;
  }

  @Override
  public String toString() {
    return operator.name();
  }
}

package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Face;
import dev.weft.mpi.reduce.Operator;
import org.jspecify.annotations.Nullable;

/** How a reduction combines elements. */
@Face
public final class Op {
  private final Operator operator;

  Op(Operator operator) {
    this.operator = operator;
  }

  /** The operator of an argument, which is checked. */
  static Operator operator(@Nullable Op op) {
    if (op == null) {
      throw Lifecycle.errors().isNull(ErrorClass.OP, "an operator");
    }
    return op.operator;
  }
}

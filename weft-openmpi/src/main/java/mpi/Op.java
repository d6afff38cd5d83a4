package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.reduce.UserOperator;
import org.jspecify.annotations.Nullable;

/** How a reduction combines elements. */
@Face
public final class Op implements Freeable {
  private final @Nullable Operator builtIn;
  private final boolean commutative;

  /** Null if the operator is built in, or has been freed. */
  private volatile @Nullable UserFunction function;

  Op(Operator builtIn) {
    this.builtIn = builtIn;
    commutative = builtIn.isCommutative();
  }

  /**
   * The function must be associative. Unless it commutes, its left operand is of the lower ranks.
   */
  public Op(UserFunction function, boolean commute) {
    this.function = Handler.ofWorld().required(function, ErrorClass.OP, "a function");
    builtIn = null;
    commutative = commute;
  }

  /** What an argument, which is checked, does to elements of a type. */
  static Combiner combiner(@Nullable Op op, Datatype type) {
    return op != null && op.builtIn != null ? op.builtIn : userOperator(op, type);
  }

  private static Combiner userOperator(@Nullable Op op, Datatype type) {
    if (op == null) {
      throw Lifecycle.errors().isNull(ErrorClass.OP, "an operator");
    }
    UserFunction function = op.function;
    if (function == null) {
      throw Lifecycle.errors().of(ErrorClass.OP, "was given an operator that has been freed");
    }
    return new UserOperator(
        (left, right, count) -> function.call(left, right, count, type), op.commutative, null);
  }

  /** Whether the operands may come in any order. */
  public boolean isCommutative() {
    return commutative;
  }

  /** Whether this is the null handle, as it is once it has been freed. */
  public boolean isNull() {
    return builtIn == null && function == null;
  }

  /** Makes this operator null. Reductions that are under way go on. */
  @Override
  public void free() throws MPIException {
    if (function == null) {
      throw Handler.ofWorld()
          .raise(
              MPI.ERR_OP,
              "cannot free an operator that "
                  + (isNull() ? "has been freed already" : "is predefined"));
    }
    function = null;
  }
}

package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.reduce.UserOperator;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** How a reduction combines items. */
@Face
public class Op {
  /** Null if there is a function. */
  final @Nullable Operator builtIn;

  private final @Nullable User_function function;
  private final boolean commutes;

  Op(Operator builtIn) {
    this.builtIn = builtIn;
    function = null;
    commutes = true;
  }

  /** An operation of the program's own, which must be associative. */
  public Op(User_function function, boolean commute) throws MPIException {
    this.function = MpjJob.required(function, "a function");
    builtIn = null;
    commutes = commute;
  }

  /** Has nothing to do: the garbage collector takes an operation that is no longer used. */
  public void free() {}

  static Op checked(@Nullable Op op) {
    return MpjJob.required(op, "an operation");
  }

  User_function functionFor(Datatype type) {
    if (function == null) {
      throw MpjJob.raise(
          ErrorClass.OP, "cannot apply " + builtIn + " to objects: make an Op of a User_function");
    } else if (function instanceof MpjLocation) {
      MpjLocation.check(type);
    }
    return function;
  }

  /**
   * Binds a buffer of a reduction. For a function it is one element, so that the core never splits
   * it: programs for MPJ Express may look across items.
   */
  void bind(Operand operand, @Nullable Object array, int offset, int count, Datatype type) {
    if (builtIn != null) {
      type.bind(operand, array, offset, count);
    } else {
      Datatype.Contiguous(count, type).bind(operand, array, offset, 1);
    }
  }

  /** What it does to buffers that it has bound. */
  Combiner combiner(int count, Datatype type) {
    if (builtIn != null) {
      return builtIn;
    }
    User_function user = functionFor(type);
    return new UserOperator(
        (left, right, _) -> apply(user, left, right, count, type), commutes, null);
  }

  private static void apply(
      User_function user, ByteBuffer left, ByteBuffer right, int count, Datatype type) {
    Element base = type.base();
    int length = left.capacity() / base.bytes();
    Object in = Array.newInstance(base.javaType(), length);
    Object inOut = Array.newInstance(base.javaType(), length);
    Call call = Call.outsideSession();
    copy(call, left, in, length, base);
    copy(call, right, inOut, length, base);
    user.Call(in, 0, inOut, 0, count, type);
    copy(call, inOut, right, length, base);
  }

  private static void copy(Call call, Object from, Object to, int length, Element base) {
    call.input().bind(from, 0, length, TypeMap.of(base));
    call.output().bind(to, 0, length, TypeMap.of(base));
    call.copy();
  }
}

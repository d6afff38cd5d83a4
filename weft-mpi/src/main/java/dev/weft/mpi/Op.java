package dev.weft.mpi;

import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.reduce.UserOperator;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a reduction combines elements. Each constant behaves as Java's own operator does, on every
 * primitive of a type that is made of one kind.
 *
 * <p>A function of your own must be associative. Its left operand comes from the lower ranks,
 * unless it is {@linkplain #commutative() commutative}. It runs on the calling thread in a blocking
 * call, and on a virtual thread in a request. What it throws, the call throws, and the call fails
 * too at each rank whose result depends on it. The communicator stays usable.
 *
 * {@snippet :
 * long gcd = world.allReduce(mine, Op.ofLongs(Numbers::gcd).commutative());
 * }
 */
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

  /**
   * For pairs of a number and an int, such as {@code record Best(double cost, int rank)}: the one
   * with the least number, and among those the least int.
   */
  public static final Op MIN_LOCATION = new Op(Operator.MIN_LOCATION);

  /** The pair with the greatest number, and among those the least int. */
  public static final Op MAX_LOCATION = new Op(Operator.MAX_LOCATION);

  /** Combines many elements at a time, of whichever type the call has. */
  @FunctionalInterface
  public interface BulkFunction {
    /**
     * Sets each right element to {@code left op right}. The elements lie in the buffers as their
     * type says, in the machine's byte order. The buffers hold only during the call.
     */
    void apply(ByteBuffer left, ByteBuffer right, int count);
  }

  private final Combiner combiner;

  private Op(Combiner combiner) {
    this.combiner = combiner;
  }

  /** A function of ints. */
  public static Op ofInts(IntBinaryOperator function) {
    required(function);
    return on(
        Datatype.INT,
        (left, right, count) -> {
          for (int at = 0; at < count * Integer.BYTES; at += Integer.BYTES) {
            right.putInt(at, function.applyAsInt(left.getInt(at), right.getInt(at)));
          }
        });
  }

  /** A function of longs. */
  public static Op ofLongs(LongBinaryOperator function) {
    required(function);
    return on(
        Datatype.LONG,
        (left, right, count) -> {
          for (int at = 0; at < count * Long.BYTES; at += Long.BYTES) {
            right.putLong(at, function.applyAsLong(left.getLong(at), right.getLong(at)));
          }
        });
  }

  /** A function of doubles. */
  public static Op ofDoubles(DoubleBinaryOperator function) {
    required(function);
    return on(
        Datatype.DOUBLE,
        (left, right, count) -> {
          for (int at = 0; at < count * Double.BYTES; at += Double.BYTES) {
            right.putDouble(at, function.applyAsDouble(left.getDouble(at), right.getDouble(at)));
          }
        });
  }

  /** A function of records, as {@link Datatype#of(Class)} describes them. */
  public static <R extends Record> Op ofRecords(Class<R> recordClass, BinaryOperator<R> function) {
    RecordType<R> type = Datatype.of(recordClass);
    required(function);
    return on(
        type,
        (left, right, count) -> {
          Data results = Data.of(right).as(type, count);
          List<R> a = type.toList(Data.of(left).as(type, count));
          List<R> b = type.toList(results);
          type.write(
              IntStream.range(0, count).mapToObj(i -> function.apply(a.get(i), b.get(i))).toList(),
              results);
        });
  }

  /** A function of elements of any type. */
  public static Op of(BulkFunction function) {
    return new Op(new UserOperator(required(function)::apply, /* isCommutative= */ false, null));
  }

  /**
   * The same operator, with your word that {@code a op b} equals {@code b op a}. It may be faster.
   */
  public Op commutative() {
    return combiner instanceof UserOperator user
        ? new Op(new UserOperator(user.function(), /* isCommutative= */ true, user.unit()))
        : this;
  }

  @Override
  public String toString() {
    return combiner.toString();
  }

  /** The combiner of an argument, which is checked. */
  static Combiner combinerOf(@Nullable Op op) {
    return required(op).combiner;
  }

  private static Op on(Datatype unit, UserOperator.Function function) {
    return new Op(new UserOperator(function, /* isCommutative= */ false, unit.map));
  }

  private static <T> T required(@Nullable T operator) {
    return Arguments.required(operator, ErrorClass.OP, "an operator");
  }
}

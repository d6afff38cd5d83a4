package dev.weft.tests.model;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import mpi.Datatype;
import mpi.MPI;
import mpi.UserFunction;

/** An operator on ints. */
enum Reduction {
  SUM,
  MAX,
  COMMUTATIVE_FUNCTION,
  /** An int is the map {@code x -> high * x + low} modulo 2^16, and two maps are composed. */
  ORDERED_FUNCTION;

  int apply(int a, int b) {
    return switch (this) {
      case SUM -> a + b;
      case MAX -> Math.max(a, b);
      case COMMUTATIVE_FUNCTION -> a + b + a * b;
      case ORDERED_FUNCTION ->
          ((a >> 16 | 1) * (b >> 16 | 1)) << 16 | (char) ((a >> 16 | 1) * (char) b + (char) a);
    };
  }

  byte[] apply(byte[] left, byte[] right) {
    ByteBuffer a = ByteBuffer.wrap(left).order(ByteOrder.nativeOrder());
    ByteBuffer b = ByteBuffer.wrap(right.clone()).order(ByteOrder.nativeOrder());
    for (int at = 0; at < left.length; at += Integer.BYTES) {
      b.putInt(at, apply(a.getInt(at), b.getInt(at)));
    }
    return b.array();
  }

  dev.weft.mpi.Op inNewApi() {
    return switch (this) {
      case SUM -> dev.weft.mpi.Op.SUM;
      case MAX -> dev.weft.mpi.Op.MAX;
      case COMMUTATIVE_FUNCTION -> dev.weft.mpi.Op.ofInts(this::apply).commutative();
      case ORDERED_FUNCTION -> dev.weft.mpi.Op.ofInts(this::apply);
    };
  }

  mpi.Op inDialect() {
    UserFunction function =
        new UserFunction() {
          @Override
          public void call(Object inVec, Object inOutVec, int count, Datatype datatype) {
            int[] left = (int[]) inVec;
            int[] right = (int[]) inOutVec;
            for (int i = 0, step = datatype.getExtent(); i < count * step; i += step) {
              right[i] = apply(left[i], right[i]);
            }
          }
        };
    return switch (this) {
      case SUM -> MPI.SUM;
      case MAX -> MPI.MAX;
      case COMMUTATIVE_FUNCTION, ORDERED_FUNCTION ->
          new mpi.Op(function, this == COMMUTATIVE_FUNCTION);
    };
  }
}

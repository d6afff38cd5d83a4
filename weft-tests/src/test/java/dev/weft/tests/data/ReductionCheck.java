package dev.weft.tests.data;

import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Combine;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Type;
import java.util.Arrays;
import java.util.Random;

/** Runs the reductions on elements of one shape, and compares them with a serial model. */
record ReductionCheck(Api api, Type type, int count, Memory source, Memory target) {
  void all(Combine op, int root) {
    byte[] own = type.encode(values(api.rank()));
    byte[] junk = type.random(-1, count);
    byte[] expected = type.encode(serial(op));
    boolean isRoot = api.rank() == root;
    Block input = source.holding(api, type, own);

    Block result = target.holding(api, type, junk);
    api.reduce(input, result, op, root);
    result.assertHolds(isRoot ? expected : junk, "reduce with " + op);

    result = isRoot ? target.holding(api, type, own) : input;
    api.reduce(result, null, op, root);
    result.assertHolds(isRoot ? expected : own, "reduce in place with " + op);

    result = target.holding(api, type, junk);
    api.allReduce(input, result, op);
    result.assertHolds(expected, "allReduce with " + op);

    result = target.holding(api, type, own);
    api.allReduce(result, null, op);
    result.assertHolds(expected, "allReduce in place with " + op);

    input.assertHolds(own, "the input");
  }

  private long[] serial(Combine op) {
    long[] result = values(0);
    for (int rank = 1; rank < api.size(); rank++) {
      long[] next = values(rank);
      Arrays.setAll(result, i -> op.apply(result[i], next[i]));
    }
    return result;
  }

  /** Integers overflow and are sometimes 0. Floating values are small, so that no order rounds. */
  private long[] values(int rank) {
    return new Random(rank * 7919L + count)
        .longs(count)
        .map(bits -> narrow((bits & 0x700) == 0 ? 0 : bits))
        .toArray();
  }

  private long narrow(long bits) {
    return switch (type) {
      case BOOLEAN -> bits & 1;
      case BYTE -> api.isDialect() ? bits & 0xFF : (byte) bits;
      case CHAR -> (char) bits;
      case SHORT -> (short) bits;
      case INT -> (int) bits;
      case LONG -> bits;
      case FLOAT, DOUBLE -> (bits >> 61) | 1;
    };
  }
}

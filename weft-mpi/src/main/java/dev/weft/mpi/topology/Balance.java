package dev.weft.mpi.topology;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.Errors;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Picks the extents of a grid for a number of ranks. */
public final class Balance {
  private Balance() {}

  /**
   * The extents with each 0 replaced, so that those are as near each other as can be, descending.
   */
  public static int[] complete(int ranks, int[] extents) {
    int rest = ranks;
    int free = 0;
    for (int extent : extents) {
      free += extent == 0 ? 1 : 0;
      rest = extent < 0 || (extent > 0 && rest % extent != 0) ? 0 : rest / Math.max(1, extent);
    }
    if (rest <= 0 || (free == 0 && rest > 1)) {
      throw Errors.outsideSession()
          .of(
              ErrorClass.DIMENSIONS,
              "cannot make a grid of "
                  + ranks
                  + " ranks from the extents "
                  + Arrays.toString(extents));
    }
    // No int has more prime factors than bits, so any further extents are 1.
    int[] factors = new int[Math.min(free, Integer.SIZE)];
    factor(rest, divisors(rest), factors, 0);
    int[] result = extents.clone();
    for (int i = 0, next = 0; i < result.length; i++) {
      if (result[i] == 0) {
        result[i] = next < factors.length ? factors[next++] : 1;
      }
    }
    return result;
  }

  /** Fills in descending factors from an index on, each as small as the later ones allow. */
  private static boolean factor(int number, int[] divisors, int[] factors, int index) {
    if (index == factors.length) {
      return number == 1;
    }
    for (int divisor : divisors) {
      if (index > 0 && divisor > factors[index - 1]) {
        break;
      }
      if (number % divisor == 0 && Math.pow(divisor, factors.length - index) >= number) {
        factors[index] = divisor;
        if (factor(number / divisor, divisors, factors, index + 1)) {
          return true;
        }
      }
    }
    return false;
  }

  private static int[] divisors(int number) {
    return IntStream.rangeClosed(1, (int) Math.sqrt(number))
        .filter(i -> number % i == 0)
        .flatMap(i -> IntStream.of(i, number / i))
        .distinct()
        .sorted()
        .toArray();
  }
}

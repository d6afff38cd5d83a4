package dev.weft.tests.simulation;

import dev.weft.sim.job.Verdict;
import java.util.SplittableRandom;

/** One random program. It throws, in a rank or afterwards, if the library breaks a promise. */
interface Trial {
  Conditions conditions();

  /** Runs on the main thread of each rank. */
  void play(int rank);

  default void judge(Verdict verdict) {
    check(verdict.kind() == Verdict.Kind.PASSED, "%s", verdict.words());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  static void check(boolean holds, String format, Object... arguments) {
    if (!holds) {
      throw new AssertionError(String.format(format, arguments));
    }
  }

  @SafeVarargs
  static <T> T pick(SplittableRandom random, T... options) {
    return options[random.nextInt(options.length)];
  }
}

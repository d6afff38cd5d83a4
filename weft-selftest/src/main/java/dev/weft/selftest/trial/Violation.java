package dev.weft.selftest.trial;

import java.util.Locale;

/** The fabric did something other than what it promises. */
public final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Violation(String message) {
    super(message);
  }

  /** Throws unless a number is the one that it should be. */
  public static void checkEqual(long actual, long expected, String what, Object where) {
    if (actual != expected) {
      throw new Violation(
          String.format(
              Locale.ROOT, "%s: %s is %,d, but should be %,d", where, what, actual, expected));
    }
  }
}

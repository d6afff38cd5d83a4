package dev.weft.junit.process;

import java.util.Optional;

/**
 * Why a test's job has failed.
 *
 * @param thrown what has left the test on the rank that is to blame, if anything has
 */
public record Failure(String words, Optional<Throwable> thrown) {
  static Failure of(String words) {
    return new Failure(words, Optional.empty());
  }
}

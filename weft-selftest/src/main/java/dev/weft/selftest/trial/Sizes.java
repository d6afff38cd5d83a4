package dev.weft.selftest.trial;

import java.util.Locale;
import java.util.Map;

/** The sizes of a trial's queues and credits. Its seed decides, so consecutive seeds alternate. */
public enum Sizes {
  /** Whatever the user's settings say. */
  DEFAULT,
  SMALLEST;

  public static Sizes of(long seed) {
    return seed % 2 == 0 ? DEFAULT : SMALLEST;
  }

  /** No credit and scarce credit take different paths, so the smallest sizes have each in turn. */
  static Map<String, String> settings(long seed) {
    return of(seed) == DEFAULT
        ? Map.of()
        : Map.of(
            "shm-slots", "2",
            "shm-size", "1K",
            "tcp-buffer", "1K",
            "unexpected-budget", seed % 4 == 1 ? "0" : "12K",
            "spin-micros", "0");
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}

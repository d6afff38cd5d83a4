package dev.weft.bench;

import java.util.Locale;

/**
 * What ranks are told to run.
 *
 * @param kind the name by which the ranks' programs know the benchmark
 * @param array whether Java sends from a {@code byte[]}, and not from a direct buffer
 * @param batch how many repeats are timed together
 */
record Work(String kind, int bytes, boolean array, int batch) {
  /** The line that has the ranks run {@code lead} repeats untimed, and then batches for a time. */
  String order(int lead, double seconds) {
    return String.format(
        Locale.ROOT,
        "%s %d %s %d %d %f\n",
        kind,
        bytes,
        array ? "array" : "direct",
        batch,
        lead,
        seconds);
  }
}

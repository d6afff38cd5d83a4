package dev.weft.cli.command;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.place.Berth;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Reads the values of the launcher's flags. Each refusal names the flag, value and limit. */
final class FlagValues {
  private FlagValues() {}

  static int ranks(String givenAs, String text) {
    return count(givenAs, text, Berth.MAX_RANKS);
  }

  static int count(String givenAs, String text, int most) {
    int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (count < 1 || count > most) {
      throw bad(givenAs, text, "a number from 1 to " + most);
    }
    return count;
  }

  static double briefSeconds(String givenAs, String text) {
    if (!text.matches("[0-9]{1,2}(\\.[0-9]{1,3})?")) {
      throw bad(givenAs, text, "a number of seconds below 100, such as 2 or 0.5");
    }
    return Double.parseDouble(text);
  }

  /** Zero means no timeout, as in Open MPI. */
  static Optional<Duration> timeout(String text) {
    if (!text.matches("[0-9]{1,9}(\\.[0-9]{1,3})?")) {
      throw bad("--timeout", text, "a number of seconds from 0 to 999999999, such as 90 or 0.5");
    }
    long millis = Math.round(Double.parseDouble(text) * 1000);
    return millis == 0 ? Optional.empty() : Optional.of(Duration.ofMillis(millis));
  }

  static Duration budget(String text) {
    long millis =
        text.matches("[0-9]{1,7}(\\.[0-9]{1,3})?")
            ? Math.round(Double.parseDouble(text) * 1000)
            : 0;
    if (millis == 0) {
      throw bad("--budget", text, "a number of seconds from 0.001 to 9999999, such as 60");
    }
    return Duration.ofMillis(millis);
  }

  /** Reads a list such as {@code 1,4-6}, of the ranks of a job of this size. */
  static Set<Integer> rankSet(String givenAs, String text, int size) {
    Set<Integer> ranks = new TreeSet<>();
    for (String range : text.split(",", -1)) {
      String[] ends =
          range.matches("[0-9]{1,9}(-[0-9]{1,9})?") ? range.split("-", -1) : new String[] {"-1"};
      int first = Integer.parseInt(ends[0]);
      int last = Integer.parseInt(ends[ends.length - 1]);
      if (first < 0 || first > last || last >= size) {
        throw bad(
            givenAs,
            text,
            "ranks from 0 to " + (size - 1) + ", with commas and hyphens, as in 1,4-6");
      }
      IntStream.rangeClosed(first, last).forEach(ranks::add);
    }
    return ranks;
  }

  /** Open MPI's qualifiers, as in {@code core:overload-allowed}, permit what Weft always does. */
  static Binding binding(String text) {
    String word = text.split(":", 2)[0].toLowerCase(Locale.ROOT).replace("package", "socket");
    for (Binding binding : Binding.values()) {
      if (binding.word().equals(word)) {
        return binding;
      }
    }
    throw bad("--bind-to", text, "none, hwthread, core, socket or numa");
  }

  private static LaunchException bad(String givenAs, String text, String wanted) {
    return LaunchException.usage(givenAs + " is '" + text + "', but must be " + wanted);
  }
}

package dev.weft.cli.inspect;

import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.LongFunction;

/** Numbers for people to read. */
final class Amounts {
  private Amounts() {}

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Such as "1 rank" or "4,096 ranks". */
  static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Rounded down, such as "0.5 s", "47 s" or "2 h 5 min". */
  static String time(long millis) {
    long seconds = millis / 1000;
    if (seconds < 10) {
      return seconds + "." + millis % 1000 / 100 + " s";
    } else if (seconds < 120) {
      return seconds + " s";
    }
    return (seconds < 3600 ? "" : seconds / 3600 + " h ") + seconds / 60 % 60 + " min";
  }

  /** Rounded down to a power of two, so that ranks with much the same amount read alike. */
  static String roughSize(long bytes) {
    long round = Long.highestOneBit(bytes);
    return round >= 1 << 20
        ? number(round >> 20) + " MiB"
        : round >= 1 << 10 ? (round >> 10) + " KiB" : count(round, "byte");
  }

  /** Such as "3 s to 5 s", or one value if the least and the most read alike. */
  static String range(LongSummaryStatistics values, LongFunction<String> words) {
    String least = words.apply(values.getMin());
    String most = words.apply(values.getMax());
    return least.equals(most) ? least : least + " to " + most;
  }
}

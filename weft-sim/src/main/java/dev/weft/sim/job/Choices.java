package dev.weft.sim.job;

import dev.weft.mpi.error.CallSite;
import dev.weft.sim.schedule.Choice;
import dev.weft.sim.schedule.Seed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the seed at each occasion for a choice, and keeps those that were taken. */
final class Choices {
  private static final long LONG_DELAY_NANOS = 1_000_000;
  private static final long MOST_LONG_DELAYS_NANOS = 1_500_000_000;

  private final Seed seed;
  private final Predicate<Choice> test;
  private final boolean wantsWords;
  private final Map<Choice, Outcome.Taken> taken = new LinkedHashMap<>();

  private long longDelaysNanos;

  /** Counts one rank's occasions. */
  final class Counter {
    private final int rank;
    private final int[] occasions = new int[Choice.Kind.values().length];

    Counter(int rank) {
      this.rank = rank;
    }

    /** The choice that is taken at the next occasion of this kind, if it is. */
    @SuppressWarnings("EnumOrdinal")
    @Nullable Choice next(Choice.Kind kind) {
      Choice choice = new Choice(kind, rank, occasions[kind.ordinal()]++);
      return takes(choice) ? choice : null;
    }

    /** Keeps a choice. The words follow the name of the current call. */
    void keep(Choice choice, Supplier<String> words) {
      Choices.this.keep(choice, "rank " + rank, words);
    }
  }

  Choices(Seed seed, boolean wantsWords) {
    this.seed = seed;
    this.wantsWords = wantsWords;
    test = seed.test();
  }

  boolean takes(Choice choice) {
    return test.test(choice);
  }

  synchronized void keep(Choice choice, String who, Supplier<String> words) {
    if (!taken.containsKey(choice)) {
      CallSite site = wantsWords ? CallSite.here() : CallSite.UNKNOWN;
      String call = site.method().isEmpty() ? "a call" : site.method();
      String what = wantsWords ? call + " " + words.get() : "";
      taken.put(choice, new Outcome.Taken(choice, who, site.place(), what));
    }
  }

  /** Cuts long delays short once they add up to much, or they would trip the program's timeouts. */
  long ration(long nanos) {
    longDelaysNanos += nanos > LONG_DELAY_NANOS ? nanos : 0;
    return longDelaysNanos > MOST_LONG_DELAYS_NANOS ? Math.min(nanos, LONG_DELAY_NANOS) : nanos;
  }

  Seed seed() {
    return seed;
  }

  synchronized List<Outcome.Taken> taken() {
    return List.copyOf(taken.values());
  }
}

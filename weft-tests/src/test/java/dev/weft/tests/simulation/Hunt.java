package dev.weft.tests.simulation;

import dev.weft.sim.job.Outcome;
import dev.weft.sim.job.SimJob;
import dev.weft.sim.schedule.Seed;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Runs seeded trials. A seed fixes the program, its conditions and its schedule. */
public enum Hunt {
  TRAFFIC(Traffic::new),
  DEADLOCKS(Deadlocks::new),
  TEAMWORK(Teamwork::new),
  SURVIVAL(Survival::new);

  private static final Duration LIMIT = Duration.ofSeconds(100);

  @SuppressWarnings("ImmutableEnumChecker") // A constructor.
  private final LongFunction<Trial> trials;

  Hunt(LongFunction<Trial> trials) {
    this.trials = trials;
  }

  /** Takes the first seed, how many, and perhaps the kinds of trial. For dev/soak. */
  public static void main(String[] args) throws InterruptedException {
    long first = Long.parseLong(args[0]);
    int count = Integer.parseInt(args[1]);
    List<String> kinds = List.of(args).subList(2, args.length);
    for (String kind : kinds.isEmpty() ? Stream.of(values()).map(Hunt::word).toList() : kinds) {
      long startNanos = System.nanoTime();
      Optional<String> failure = firstFailure(kind, first, count);
      if (failure.isPresent()) {
        IO.println(failure.get());
        System.exit(1);
      }
      long seconds = Duration.ofNanos(System.nanoTime() - startNanos).toSeconds();
      IO.println("%s: %d seeds from %d passed, in %d s".formatted(kind, count, first, seconds));
    }
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Its types are the JDK's, so that it can be called across class loaders. */
  public static Optional<String> firstFailure(String kind, long first, int count)
      throws InterruptedException {
    Hunt hunt = valueOf(kind.toUpperCase(Locale.ROOT));
    for (long seed = first; seed < first + count; seed++) {
      Trial trial = hunt.trials.apply(seed);
      Outcome outcome = run(trial, seed);
      try {
        trial.judge(outcome.verdict());
        // A fault of diagnosis itself is only ever a note.
        outcome.notes().forEach(note -> Trial.check(!note.contains("has failed"), "%s", note));
      } catch (AssertionError broken) {
        StringWriter stack = new StringWriter();
        outcome.verdict().thrown().ifPresent(it -> it.printStackTrace(new PrintWriter(stack)));
        return Optional.of(
            "FAIL: %s%n%s%s%nAgain: dev/simulate hunt %d 1 %s"
                .formatted(broken.getMessage(), stack, trial.conditions(), seed, kind));
      }
    }
    return Optional.empty();
  }

  /** The digest of all that happens under a seed. */
  long trace(long seed) throws InterruptedException {
    return run(trials.apply(seed), seed).trace();
  }

  private static Outcome run(Trial trial, long seed) throws InterruptedException {
    return SimJob.run(
        trial.conditions().scenario(trial::play), Seed.of(seed), SimJob.Mode.QUIET, LIMIT);
  }
}

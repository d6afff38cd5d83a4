package dev.weft.junit;

import dev.weft.fabric.settings.Settings;
import dev.weft.junit.process.Failure;
import dev.weft.junit.script.Script;
import dev.weft.junit.script.Withdrawal;
import dev.weft.sim.check.Finding;
import dev.weft.sim.check.Report;
import dev.weft.sim.check.Search;
import dev.weft.sim.job.Outcome;
import dev.weft.sim.job.Scenario;
import dev.weft.sim.job.Verdict;
import dev.weft.sim.load.Classes;
import dev.weft.sim.schedule.Seed;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** Runs a test's ranks in the simulator. */
final class SimulatedJob {
  private static final String SEED_PROPERTY = "weft-junit.seed";

  /** Too large to load again for each rank. JUnit must also know its own exceptions. */
  private static final List<String> SHARED =
      List.of("org.junit.", "org.opentest4j.", "org.assertj.", "org.hamcrest.", "kotlin.");

  private SimulatedJob() {}

  private record Entry(Script script) implements Scenario.Entry {
    @Override
    public void run(ClassLoader loader) throws Throwable {
      script.run(loader);
    }

    @Override
    public boolean mayExit() {
      return false;
    }

    @Override
    public boolean withdraws(Throwable thrown) {
      return Withdrawal.is(thrown);
    }

    @Override
    public boolean outweighsWithdrawal(Throwable thrown) {
      return Withdrawal.isOutweighedBy(thrown);
    }
  }

  static Optional<Failure> run(Script script, Class<?> type, OnRanks job, Settings settings)
      throws InterruptedException {
    Search search =
        new Search(
            Scenario.of(
                job.value(),
                new Classes(type.getClassLoader(), SHARED),
                new Entry(script),
                settings),
            new Search.Plan(
                Duration.ofSeconds(job.seconds()), job.schedules(), /* comparesOutput= */ false));
    Seed seed = seed(job).orElse(null);
    Finding finding = seed == null ? search.run((_, _) -> {}) : search.replay(seed);
    Outcome failure = finding.failure().orElse(null);
    if (failure == null) {
      if (seed != null) {
        System.err.print(Report.ofReplay(finding, seed));
      } else if (finding.schedules() < job.schedules()
          || !finding.notes().isEmpty()
          || !finding.unrepeatable().isEmpty()
          || !finding.repeats()) {
        System.err.print(Report.ofSearch(finding, Seed::toString));
      }
      return Optional.empty();
    }
    if (seed == null) {
      failure.stdout().forEach(it -> System.out.print(it.text()));
      failure.stderr().forEach(it -> System.err.print(it.text()));
    }
    return Optional.of(new Failure(words(finding, failure, job), failure.verdict().thrown()));
  }

  private static String words(Finding finding, Outcome failure, OnRanks job) {
    Seed seed = failure.seed();
    Verdict.Kind kind = failure.verdict().kind();
    String replay = "@OnRanks(seed = \"%s\") or -D%s=%s".formatted(seed, SEED_PROPERTY, seed);
    if (finding.schedules() == 0 && failure.verdict().words().startsWith(Search.TOO_SLOW)) {
      return "the test has not ended within "
          + job.seconds()
          + " s"
          + failure.verdict().words().substring(Search.TOO_SLOW.length())
          + "\nweft: if it needs longer, raise @OnRanks(seconds = ...)"
          + "\nweft: if it waits there for a lock, a socket or another thread, no other rank can"
          + " run meanwhile: try @OnRanks(processes = true)"
          + "\nweft: to run it under a debugger, with no time limit: "
          + replay;
    }
    String report =
        (kind == Verdict.Kind.UNFINISHED ? "the test may never end: " : "")
            + Report.ofReplay(finding, seed).replaceFirst("^weft: ", "");
    return kind == Verdict.Kind.REFUSED
        ? report + "weft: try @OnRanks(processes = true)"
        : report
            + (kind == Verdict.Kind.UNFINISHED
                ? "weft: to run it under a debugger, with no time limit: "
                : "weft: to replay it: ")
            + replay;
  }

  private static Optional<Seed> seed(OnRanks job) {
    boolean isOwn = !job.seed().isEmpty();
    String text = isOwn ? job.seed() : System.getProperty(SEED_PROPERTY, "");
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(Seed.parse(text));
    } catch (IllegalArgumentException bad) {
      throw new ExtensionConfigurationException(
          (isOwn ? "the seed of @OnRanks" : SEED_PROPERTY) + " " + bad.getMessage(), bad);
    }
  }
}

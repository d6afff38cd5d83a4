package dev.weft.sim.check;

import dev.weft.sim.job.Outcome;
import dev.weft.sim.job.Scenario;
import dev.weft.sim.job.SimJob;
import dev.weft.sim.job.Verdict;
import dev.weft.sim.schedule.Choice;
import dev.weft.sim.schedule.Seed;
import dev.weft.sim.schedule.Shrinker;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tries the plain schedule and then schedules 1, 2, 3 and so on, until one fails. That one it
 * shrinks. The order is always the same, so a search that has found a fault finds it again.
 */
public final class Search {
  /** How the refusal of a program starts whose first schedule has run out of time. */
  public static final String TOO_SLOW = "it has not ended once within the budget";

  /** The least real time that a schedule gets, once one is known to end. */
  private static final Duration LEAST_LIMIT = Duration.ofSeconds(3);

  /** A schedule that takes this many times as long as the slowest so far is taken not to end. */
  private static final int SLOWEST = 20;

  /** The same for the first schedule, which is slow by itself, as it loads the library. */
  private static final int FIRST_SLOWEST = 5;

  private static final Duration LEAST_SHRINKING = Duration.ofSeconds(3);
  private static final Duration NO_LIMIT = Duration.ofDays(365);
  private static final int MOST_CHOICES_IN_A_SEED = 50;
  private static final int USAGE = 2;

  /** How far to search, and what counts as a failure besides. */
  public record Plan(Duration budget, long mostSchedules, boolean comparesOutput) {}

  /** Hears how the search is getting on. */
  public interface Progress {
    void onSchedule(long schedules, Duration time);
  }

  private Scenario scenario;
  private final Plan plan;
  private final long startNanos = System.nanoTime();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> unrepeatable = new LinkedHashSet<>();
  private @Nullable Outcome plain;
  private Duration limit;
  private long schedules;
  private boolean repeats = true;

  public Search(Scenario scenario, Plan plan) {
    this.scenario = scenario;
    this.plan = plan;
    limit = plan.budget;
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  public Finding run(Progress progress) throws InterruptedException {
    Outcome outcome = confirmed(attempt(Seed.PLAIN, SimJob.Mode.EXPLAINED));
    if (outcome.verdict().kind() == Verdict.Kind.UNFINISHED) {
      String why = TOO_SLOW + "; " + outcome.verdict().words();
      return finding(Optional.of(outcome.with(Verdict.of(Verdict.Kind.REFUSED, USAGE, why))));
    }
    plain = outcome;
    schedules++;
    limit = Collections.max(List.of(LEAST_LIMIT, elapsed().multipliedBy(FIRST_SLOWEST)));
    while (passed(outcome) && hasBudget()) {
      Duration before = elapsed();
      outcome = confirmed(attempt(Seed.of(schedules), SimJob.Mode.QUIET));
      if (schedules++ == 1 && passed(outcome) && hasBudget()) {
        repeats = attempt(outcome.seed(), SimJob.Mode.QUIET).trace() == outcome.trace();
      }
      if (passed(outcome)) {
        limit = Collections.max(List.of(limit, elapsed().minus(before).multipliedBy(SLOWEST)));
      }
      progress.onSchedule(schedules, elapsed());
    }
    return passed(outcome) ? finding(Optional.empty()) : explain(outcome);
  }

  /**
   * Gives a schedule that seems to hang a second chance. The machine may have been busy, or a rank
   * may work between its polls, and then the schedule ends if it is left to run.
   */
  private Outcome confirmed(Outcome first) throws InterruptedException {
    if (first.verdict().kind() == Verdict.Kind.UNFINISHED && schedules > 0) {
      return attempt(first.seed(), SimJob.Mode.EXPLAINED);
    } else if (!first.verdict().isStall()) {
      return first;
    }
    Duration allowed = Collections.max(List.of(LEAST_LIMIT, plan.budget.dividedBy(2)));
    Outcome second = SimJob.run(scenario.withoutStalls(), first.seed(), SimJob.Mode.QUIET, allowed);
    if (second.verdict().kind() == Verdict.Kind.UNFINISHED) {
      return first;
    }
    scenario = scenario.withoutStalls();
    notes.add(
        "ranks of this program wait long and then go on, so it is checked with --stall-seconds 0");
    return attempt(first.seed(), SimJob.Mode.QUIET);
  }

  private boolean hasBudget() {
    return schedules < plan.mostSchedules && elapsed().compareTo(plan.budget) < 0;
  }

  /** Runs one schedule with its output shown, for as long as a debugger holds it. */
  public Finding replay(Seed seed) throws InterruptedException {
    limit = NO_LIMIT;
    if (plan.comparesOutput) {
      plain = attempt(Seed.PLAIN, SimJob.Mode.QUIET);
    }
    Outcome outcome = attempt(seed, SimJob.Mode.SHOWN);
    schedules++;
    return finding(Optional.of(outcome).filter(it -> !passed(it)));
  }

  private static boolean passed(Outcome outcome) {
    return outcome.verdict().kind() == Verdict.Kind.PASSED;
  }

  private Outcome attempt(Seed seed, SimJob.Mode mode) throws InterruptedException {
    // On a busy machine any schedule may be slow, so none is given up while there is budget left.
    Duration allowed = Collections.max(List.of(limit, plan.budget.minus(elapsed())));
    Outcome outcome = SimJob.run(scenario, seed, mode, allowed);
    notes.addAll(outcome.notes());
    unrepeatable.addAll(outcome.unrepeatable());
    return plan.comparesOutput && plain != null && passed(outcome)
        ? OutputDifference.between(plain, outcome).map(outcome::with).orElse(outcome)
        : outcome;
  }

  private Finding explain(Outcome first) throws InterruptedException {
    Duration found = elapsed();
    Outcome shown = first;
    if (first.verdict().kind() == Verdict.Kind.FAILED) {
      Outcome again = attempt(first.seed(), SimJob.Mode.QUIET);
      repeats &= again.verdict().isLike(first.verdict()) && again.trace() == first.trace();
      Outcome small = attempt(shrink(first), SimJob.Mode.EXPLAINED);
      shown = small.verdict().isLike(first.verdict()) ? small : first;
      repeats &= shown.equals(small);
      if (shown.verdict().words().startsWith(OutputDifference.START) && shown.taken().isEmpty()) {
        String why =
            "its output differs between two runs of one schedule, as the hash codes of objects do";
        shown = shown.with(Verdict.of(Verdict.Kind.REFUSED, USAGE, why));
      }
    }
    return new Finding(
        schedules,
        found,
        Optional.of(shown),
        repeats,
        List.copyOf(notes),
        List.copyOf(unrepeatable));
  }

  private Seed shrink(Outcome failure) throws InterruptedException {
    Duration deadline =
        elapsed().plus(Collections.max(List.of(LEAST_SHRINKING, plan.budget.dividedBy(2))));
    Seed seed = failure.seed();
    List<Choice> kept =
        Shrinker.shrink(
            failure.choices(),
            choices ->
                Optional.of(attempt(seed.keeping(choices), SimJob.Mode.QUIET))
                    .filter(it -> it.verdict().isLike(failure.verdict()))
                    .map(Outcome::choices),
            () -> elapsed().compareTo(deadline) < 0);
    // So long a list would not do for a command line. The number alone gives all the choices.
    return kept.size() > MOST_CHOICES_IN_A_SEED ? seed : seed.keeping(kept);
  }

  private Finding finding(Optional<Outcome> failure) {
    return new Finding(
        schedules, elapsed(), failure, repeats, List.copyOf(notes), List.copyOf(unrepeatable));
  }
}

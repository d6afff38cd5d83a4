package dev.weft.sim.check;

import dev.weft.sim.job.Outcome;
import dev.weft.sim.job.Verdict;
import dev.weft.sim.schedule.Seed;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A finding in words. */
public final class Report {
  private static final String PREFIX = "weft: ";
  private static final int MOST_CHOICES = 12;
  private static final int MOST_ERROR_LINES = 40;

  private final Finding finding;
  private final StringBuilder text = new StringBuilder();

  private Report(Finding finding) {
    this.finding = finding;
  }

  /**
   * The report of a search.
   *
   * @param replay says how to run a seed again
   */
  public static String ofSearch(Finding finding, Function<Seed, String> replay) {
    Report report = new Report(finding);
    finding.notes().forEach(report::say);
    finding.failure().ifPresentOrElse(it -> report.addFailure(it, replay), report::addSuccess);
    return report.text.toString();
  }

  /** The report of one schedule, whose output has been shown already. */
  public static String ofReplay(Finding finding, Seed seed) {
    Report report = new Report(finding);
    finding.notes().forEach(report::say);
    Outcome failure = finding.failure().orElse(null);
    if (failure == null) {
      report.say("schedule " + seed + " has passed");
    } else if (failure.verdict().kind() == Verdict.Kind.REFUSED) {
      report.addRefusal(failure);
    } else {
      report.say(failure.verdict().words());
      report.addChoices(failure);
    }
    report.addDoubts();
    return report.text.toString();
  }

  private void say(String words) {
    text.append(PREFIX).append(words.stripTrailing()).append('\n');
  }

  private void addSuccess() {
    double seconds = finding.time().toNanos() / 1e9;
    say(
        String.format(
            Locale.ROOT,
            "no failure in %s (%.1f s, %,.0f a second). That is no proof: others may fail.",
            schedules(),
            seconds,
            finding.schedules() / seconds));
    addDoubts();
  }

  private String schedules() {
    long count = finding.schedules();
    return String.format(Locale.ROOT, count == 1 ? "%,d schedule" : "%,d schedules", count);
  }

  private void addRefusal(Outcome failure) {
    say("cannot check this program: " + failure.verdict().words());
  }

  private void addFailure(Outcome failure, Function<Seed, String> replay) {
    Verdict verdict = failure.verdict();
    if (verdict.kind() == Verdict.Kind.REFUSED) {
      addRefusal(failure);
      return;
    }
    say(
        String.format(
            Locale.ROOT,
            "found a failure after %s, in %.1f s",
            schedules(),
            finding.time().toNanos() / 1e9));
    text.append('\n');
    verdict.culprit().ifPresent(rank -> addErrors(failure.stderr().get(rank).text()));
    if (verdict.kind() == Verdict.Kind.UNFINISHED) {
      say("it takes far longer than the others, and may never end; " + verdict.words());
    } else {
      say(verdict.words());
      addChoices(failure);
    }
    addDoubts();
    say("to replay it: " + replay.apply(failure.seed()));
  }

  private void addErrors(String written) {
    List<String> lines = written.lines().toList();
    lines.stream()
        .skip(Math.max(0, lines.size() - MOST_ERROR_LINES))
        .forEach(line -> text.append(line).append('\n'));
  }

  private void addChoices(Outcome failure) {
    List<Outcome.Taken> all = failure.taken();
    text.append('\n');
    if (all.isEmpty()) {
      say("it takes nothing unusual: ranks take turns, sends are buffered, and no message is slow");
      return;
    } else if (all.getFirst().what().isEmpty()) {
      return;
    }
    say(
        all.size() == 1
            ? "it takes this one choice, which MPI allows:"
            : "it takes these " + all.size() + " choices, which MPI allows:");
    List<Outcome.Taken> shown = all.stream().limit(MOST_CHOICES).toList();
    String row =
        "  %-"
            + width(shown, Outcome.Taken::who)
            + "s  %-"
            + width(shown, Outcome.Taken::place)
            + "s   %s\n";
    text.append('\n');
    shown.forEach(it -> text.append(row.formatted(it.who(), it.place(), it.what())));
    text.append(
        all.size() > shown.size() ? "  and " + (all.size() - shown.size()) + " more\n\n" : "\n");
  }

  private static int width(List<Outcome.Taken> rows, Function<Outcome.Taken, String> column) {
    return Math.max(1, rows.stream().map(column).mapToInt(String::length).max().orElse(0));
  }

  private void addDoubts() {
    String causes = String.join("; ", finding.unrepeatable());
    if (!finding.repeats()) {
      say(
          "this program cannot be replayed: one seed has given two different runs"
              + (causes.isEmpty()
                  ? ". It may depend on files, or on the hash codes of objects."
                  : " (" + causes + ")"));
    } else if (!causes.isEmpty()) {
      say("a seed may not replay this program exactly: " + causes);
    }
  }
}

package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weft.cli.host.JobDirectory;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.inspect.Canvass;
import dev.weft.cli.inspect.Journal;
import dev.weft.cli.inspect.Roster;
import dev.weft.cli.output.Console;
import dev.weft.cli.program.Executable;
import dev.weft.cli.program.Preparer;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** One run of a job and of all that it spawns, from compiling to forwarding the last line. */
public final class Job {
  /** How long a slow reader is waited for once the job's time is up. */
  private static final Duration OVERTIME = Duration.ofSeconds(1);

  private final JobSpec spec;
  private final JobIdentity identity;
  private final Journal journal;
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private final Console console;
  private final Referee referee;
  private final Family family = new Family();
  private final Latecomers latecomers;
  private long startNanos;

  private Job(JobSpec spec, JobIdentity identity) {
    this.spec = spec;
    this.identity = identity;
    journal = new Journal(new JobDirectory(identity.directory()));
    console = new Console(spec.tagOutput(), failure -> stop(Verdict.outputFailed(failure)));
    Settings settings = spec.settings();
    referee = new Referee(spec.size(), settings.is(Setting.SURVIVE, "on"));
    latecomers = new Latecomers(family, settings.number(Setting.STALL_SECONDS));
  }

  /**
   * Runs a job on this process's standard streams, and leaves nothing of it behind.
   *
   * @return the exit status
   * @throws LaunchException if it cannot start
   */
  public static int run(JobSpec spec) {
    try {
      return new Job(spec, JobIdentity.random()).run();
    } catch (IOException e) {
      throw LaunchException.failure("cannot set up the job: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Verdict.INTERRUPTED.status();
    }
  }

  private int run() throws IOException, InterruptedException {
    List<List<String>> bindings = spec.binding().prefixes();
    try (Janitor janitor = new Janitor(identity.directory());
        journal;
        ControlServer server = new ControlServer(identity, family, console, this::post)) {
      Cohort first = family.add(spec.programs(), Optional.empty());
      List<Executable> executables = first.prepare(new Preparer(identity.directory(), spec.size()));
      server.start();
      journal.open(identity.id(), spec.command());
      journal.started(first.number(), first.firstProcess(), first.size());
      Ranks ranks = new Ranks(identity, bindings, janitor, console, this::post);
      try (var _ = new Interruption(() -> stop(Verdict.INTERRUPTED))) {
        startNanos = System.nanoTime();
        Verdict verdict = supervise(ranks, first, executables);
        List<String> lastWords = new ArrayList<>(verdict.sentences(family::nameOf));
        if (spec.timeout().isPresent() && verdict.equals(timedOut())) {
          report().ifPresent(lastWords::add);
        }
        ranks.end(verdict.culprit());
        return finish(verdict, lastWords);
      }
    }
  }

  /** Starts the ranks and waits for the verdict, which may come before all have started. */
  private Verdict supervise(Ranks ranks, Cohort first, List<Executable> executables)
      throws InterruptedException {
    Births births = new Births(family, ranks, referee, journal);
    Optional<Verdict> verdict = Optional.empty();
    for (int rank = 0; rank < executables.size() && verdict.isEmpty(); rank++) {
      try {
        ranks.start(first, rank, executables.get(rank), /* neighbours= */ 0);
      } catch (LaunchException failure) {
        return Verdict.of(Verdict.FAILURE, String.valueOf(failure.getMessage()));
      }
      verdict = judge(ranks, births, 0);
    }
    while (verdict.isEmpty()) {
      long now = System.nanoTime();
      long patienceNanos = Math.min(referee.patienceNanos(now), latecomers.patienceNanos(now));
      verdict = judge(ranks, births, Math.min(nanosLeft(), patienceNanos));
    }
    return verdict.get();
  }

  /** Waits for an event, and deals with all that there are. */
  private Optional<Verdict> judge(Ranks ranks, Births births, long waitNanos)
      throws InterruptedException {
    for (Event e = events.poll(waitNanos, NANOSECONDS); e != null; e = events.poll()) {
      if (e instanceof Event.Exited exited) {
        family.exited(exited.process());
      }
      latecomers.observe(e, System.nanoTime());
      if (!births.takes(e)) {
        referee.observe(e, System.nanoTime());
      }
    }
    Optional<Verdict> verdict = referee.verdict(System.nanoTime());
    for (Verdict death : referee.takeDeaths()) {
      death.culprit().ifPresent(ranks::kill);
      console.note(death.sentences(family::nameOf).getFirst());
    }
    for (String stall : latecomers.takeReports(System.nanoTime())) {
      console.note(stall);
    }
    if (verdict.isEmpty() && nanosLeft() <= 0) {
      referee.observe(new Event.Stopped(timedOut()), System.nanoTime());
      return referee.verdict(System.nanoTime());
    }
    return verdict;
  }

  /** What {@code weft inspect} would show, unless no rank has ever joined the job. */
  private Optional<String> report() throws InterruptedException {
    if (!journal.hasJoined()) {
      return Optional.empty();
    }
    try {
      Roster roster = Roster.read(new JobDirectory(identity.directory()));
      return Optional.of(Canvass.of(roster, Canvass.INTERVAL, Canvass.patienceFor(roster)).text());
    } catch (IOException | RuntimeException failure) {
      return Optional.of("cannot report on the ranks: " + failure);
    }
  }

  /** Forwards the rest of the output. A job whose output was lost has not succeeded. */
  private int finish(Verdict verdict, List<String> lastWords) throws InterruptedException {
    if (!drain(lastWords)) {
      return verdict.status() == 0 ? Verdict.TIMEOUT : verdict.status();
    }
    for (Event event : events) {
      if (verdict.status() == 0 && event instanceof Event.Stopped(Verdict late)) {
        return drain(late.words()) ? late.status() : Verdict.TIMEOUT;
      }
    }
    return verdict.status();
  }

  /** Uses a thread, because a write to a stalled reader cannot be given a timeout. */
  private boolean drain(List<String> lastWords) throws InterruptedException {
    Runnable task =
        () -> {
          try {
            console.finish(lastWords);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    Thread thread = Thread.ofPlatform().daemon().name("weft-drain").start(task);
    return thread.join(Duration.ofNanos(Math.max(nanosLeft(), OVERTIME.toNanos())));
  }

  /** The journal is written first, so it knows why a rank is gone before anybody can miss it. */
  private void post(Event event) {
    switch (event) {
      case Event.Joined(int process) -> journal.joined(process);
      case Event.Finalized(int process) -> journal.closed(process);
      case Event.Disconnected(int process) -> journal.left(process);
      case Event.Exited(int process, int status) -> journal.exited(process, status);
      default -> {}
    }
    events.add(event);
  }

  private void stop(Verdict verdict) {
    events.add(new Event.Stopped(verdict));
  }

  private long nanosLeft() {
    long elapsedNanos = System.nanoTime() - startNanos;
    return spec.timeout().map(limit -> limit.toNanos() - elapsedNanos).orElse(Long.MAX_VALUE);
  }

  private Verdict timedOut() {
    BigDecimal seconds = BigDecimal.valueOf(spec.timeout().orElseThrow().toMillis(), 3);
    String limit = seconds.stripTrailingZeros().toPlainString();
    return Verdict.of(Verdict.TIMEOUT, "the job ran past its --timeout of " + limit + " s");
  }
}

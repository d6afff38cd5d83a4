package dev.weft.cli.job;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weft.cli.host.Installation;
import dev.weft.cli.host.LaunchException;
import dev.weft.cli.inspect.Canvass;
import dev.weft.cli.inspect.Journal;
import dev.weft.cli.inspect.Roster;
import dev.weft.cli.output.Console;
import dev.weft.cli.remote.RemoteSite;
import dev.weft.cli.site.Janitor;
import dev.weft.cli.site.Launch;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.boot.Entropy;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;

/** One run of a job and of all that it spawns, from compiling to forwarding the last line. */
public final class Job {
  /** How long a slow reader is waited for once the job's time is up. */
  private static final Duration OVERTIME = Duration.ofSeconds(1);

  private final JobSpec spec;
  private final Janitor janitor;
  private final Journal journal;
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private final Console console;
  private final Family family;
  private final Latecomers latecomers;
  private final Services services = new Services();
  private final Sites sites;
  private final Planner planner;
  private long startNanos;

  private Job(JobSpec spec, Janitor janitor) {
    this.spec = spec;
    this.janitor = janitor;
    journal = new Journal(janitor.directory());
    console = new Console(spec.tagOutput(), failure -> stop(Verdict.outputFailed(failure)));
    family = new Family(spec.hosts());
    latecomers = new Latecomers(family, spec.settings().number(Setting.STALL_SECONDS));
    sites = new Sites(spec, janitor, console, services);
    planner = new Planner(family, sites);
  }

  /**
   * Runs a job on this process's standard streams, and leaves nothing of it behind.
   *
   * @return the exit status
   * @throws LaunchException if it cannot start
   */
  public static int run(JobSpec spec) {
    try (Janitor janitor = new Janitor()) {
      return new Job(spec, janitor).run();
    } catch (IOException e) {
      throw LaunchException.failure("cannot set up the job: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Verdict.INTERRUPTED.status();
    }
  }

  private int run() throws IOException, InterruptedException {
    try (sites;
        journal;
        ControlServer server =
            new ControlServer((in, out) -> services.serve(in, out, () -> true), this::post)) {
      Cohort first = planner.plan(spec.parts(), Optional.empty());
      int id = ByteBuffer.wrap(Entropy.bytes(Integer.BYTES)).getInt() >>> 2;
      server.start(janitor.directory().control());
      journal.open(id, spec.command(), family.staysHere() ? List.of() : family.hosts);
      first.enter(journal, family);
      try (var _ = new Interruption(() -> stop(Verdict.INTERRUPTED), sites::abandon)) {
        startNanos = System.nanoTime();
        Verdict verdict = supervise(new Ranks(id, family, sites), first);
        List<String> lastWords = new ArrayList<>(verdict.sentences(family::nameOf));
        if (spec.timeout().isPresent() && verdict.equals(timedOut())) {
          report().ifPresent(lastWords::add);
        }
        sites.end(verdict.culprit());
        return finish(verdict, lastWords);
      }
    }
  }

  /** Starts the ranks and waits for the verdict, which may come before all have started. */
  private Verdict supervise(Ranks ranks, Cohort first) throws InterruptedException {
    Referee referee = new Referee(first.size(), spec.settings().is(Setting.SURVIVE, "on"));
    Births births = new Births(family, ranks, referee, journal);
    Optional<Verdict> verdict = Optional.empty();
    List<Launch> launches = ranks.launches(first);
    for (int rank = 0; rank < launches.size() && verdict.isEmpty(); rank++) {
      try {
        ranks.start(launches.get(rank));
      } catch (LaunchException failure) {
        return Verdict.of(Verdict.FAILURE, String.valueOf(failure.getMessage()));
      }
      verdict = judge(ranks, births, referee, 0);
    }
    while (verdict.isEmpty()) {
      long now = System.nanoTime();
      long patienceNanos = Math.min(referee.patienceNanos(now), latecomers.patienceNanos(now));
      verdict = judge(ranks, births, referee, Math.min(nanosLeft(), patienceNanos));
    }
    return verdict.get();
  }

  /** Waits for an event, and deals with all that there are. */
  private Optional<Verdict> judge(Ranks ranks, Births births, Referee referee, long waitNanos)
      throws InterruptedException {
    for (Event e = events.poll(waitNanos, NANOSECONDS); e != null; e = events.poll()) {
      if (e instanceof Event.Exited || e instanceof Event.Lost) {
        family.exited(((Event.OfRank) e).process());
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
      Roster roster = Roster.read(janitor.directory());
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
      case Event.Lost(int process, _) -> journal.lost(process);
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

  /** What the hosts tell the launcher, and ask of it. */
  private final class Services implements RemoteSite.Services {
    @Override
    public void exited(int process, int status) {
      post(new Event.Exited(process, status));
    }

    @Override
    public void lost(int process, String cause) {
      post(new Event.Lost(process, cause));
    }

    @Override
    public void lostOutput(String words) {
      stop(Verdict.of(Verdict.FAILURE, words));
    }

    @Override
    public void serve(InputStream in, OutputStream out, BooleanSupplier hasHungUp) {
      Spawner spawner = new Spawner(planner, console, Job.this::post);
      new ControlConnection(family, spawner, console, Job.this::post).serve(in, out, hasHungUp);
    }

    @Override
    public InputStream input() throws IOException {
      List<String> command = new ArrayList<>(janitor.prefix());
      command.addAll(List.of("/bin/sh", Installation.script("input.sh").toString()));
      Process copier =
          new ProcessBuilder(command)
              .redirectInput(Redirect.INHERIT)
              .redirectError(Redirect.DISCARD)
              .start();
      var _ = copier.onExit().thenAccept(janitor::exited);
      return copier.getInputStream();
    }
  }
}

package dev.weft.sim.job;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.mpi.error.CallSite;
import dev.weft.sim.kernel.Scheduler;
import dev.weft.sim.kernel.SimProcess;
import dev.weft.sim.load.Streams;
import dev.weft.sim.network.Network;
import dev.weft.sim.schedule.Seed;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run of a job, under one schedule. */
public final class SimJob {
  private static final int USAGE = 2;

  /** What to make of a run besides its verdict. */
  public enum Mode {
    QUIET,
    /** The choices get their lines and words, which costs a stack each. */
    EXPLAINED,
    /** That too, and the ranks' output is shown as it comes. */
    SHOWN
  }

  final Scenario scenario;
  final Settings settings;
  final Choices choices;
  final Scheduler scheduler = new Scheduler(new Troubles());
  final Network network;
  final Launcher launcher;
  final long startNanos = System.nanoTime();

  /** The first sentence for each kind of thing that no seed controls. */
  final Map<String, String> unrepeatable = new ConcurrentSkipListMap<>();

  private final List<SimRank> ranks = new ArrayList<>();
  private final Set<String> notes = new CopyOnWriteArraySet<>();
  private final AtomicReference<@Nullable Verdict> verdict = new AtomicReference<>();
  private int deaths;

  private SimJob(Scenario scenario, Seed seed, Mode mode) {
    this.scenario = scenario;
    // Spinning would only cost turns, a deadlock must end the run, and a trace would be rewritten.
    settings =
        scenario
            .settings()
            .with(Setting.SPIN_MICROS, "0")
            .with(Setting.ON_DEADLOCK, "end")
            .with(Setting.TRACE, "");
    choices = new Choices(seed, mode != Mode.QUIET);
    network = new Network(scheduler, scenario.sizes(), words -> fail(Verdict.STUCK, words));
    launcher = new Launcher(scenario.ranks(), scenario.entry(), scheduler, this::end);
    OutputStream nowhere = OutputStream.nullOutputStream();
    for (int rank = 0; rank < scenario.ranks(); rank++) {
      ranks.add(
          mode == Mode.SHOWN
              ? new SimRank(this, rank, System.out, System.err)
              : new SimRank(this, rank, nowhere, nowhere));
    }
  }

  /**
   * Runs a schedule. Runs take turns, since each borrows the JVM's standard streams.
   *
   * @param limit in real time
   */
  public static synchronized Outcome run(Scenario scenario, Seed seed, Mode mode, Duration limit)
      throws InterruptedException {
    return new SimJob(scenario, seed, mode).run(limit);
  }

  private Outcome run(Duration limit) throws InterruptedException {
    try (var _ = new Streams()) {
      try {
        ranks.forEach(SimRank::start);
        if (!scheduler.run(limit)) {
          end(Verdict.of(Verdict.Kind.UNFINISHED, Verdict.STUCK, whereabouts()));
        }
        return new Outcome(
            choices.seed(),
            Objects.requireNonNull(verdict.get()),
            choices.taken(),
            scheduler.trace(),
            ranks.stream().map(rank -> rank.stdout).toList(),
            ranks.stream().map(rank -> rank.stderr).toList(),
            List.copyOf(notes),
            List.copyOf(unrepeatable.values()),
            network.frames(),
            network.connections());
      } finally {
        scheduler.dismiss();
      }
    }
  }

  private String whereabouts() {
    Scheduler.Turn turn = scheduler.turn().orElseThrow();
    String place = CallSite.of(turn.thread().getStackTrace()).place();
    return "rank "
        + rankOf(turn.process()).number
        + " was running"
        + (place.isEmpty() ? "" : " at " + place);
  }

  private SimRank rankOf(SimProcess process) {
    return ranks.stream().filter(rank -> rank.process.equals(process)).findFirst().orElseThrow();
  }

  /** The first verdict stands. Any thread may give one. */
  private void end(Verdict first) {
    if (verdict.compareAndSet(null, first)) {
      ranks.forEach(SimRank::seal);
      scheduler.end();
    }
  }

  /** Ends it for a fault of no one rank, unless that only follows from a rank's failure. */
  void fail(int status, String words) {
    end(launcher.pendingFailure().orElse(Verdict.of(Verdict.Kind.FAILED, status, words)));
  }

  void refuse(String words) {
    end(Verdict.of(Verdict.Kind.REFUSED, USAGE, words));
  }

  /** A real job would go on after a stall. Here it ends the run, and a search then looks closer. */
  void note(String text) {
    if (!text.startsWith(Verdict.STALL)) {
      notes.add(text);
    } else if (ranks.stream().noneMatch(SimRank::isResting)) {
      fail(Verdict.STUCK, text.replaceFirst("\\s*The job goes on\\..*", ""));
    }
  }

  boolean mayKill() {
    return deaths == 0 && launcher.hasPassedAFence();
  }

  /** The last rank has nobody to survive it. */
  boolean survivesDeathOf(int rank) {
    return settings.is(Setting.SURVIVE, "on")
        && launcher.hasPassedAFence()
        && !launcher.hasClosed(rank)
        && deaths < ranks.size() - 1;
  }

  void onKill(int rank) {
    deaths++;
    launcher.onKill(rank);
  }

  private final class Troubles implements Scheduler.Listener {
    @Override
    public void onStandstill() {
      List<Integer> left =
          ranks.stream().filter(rank -> rank.process.isAlive()).map(rank -> rank.number).toList();
      fail(Verdict.STUCK, "nothing will ever wake these ranks: " + left);
    }

    @Override
    public void onStranger() {
      CallSite site = CallSite.here();
      refuse(site + " comes from a thread that the program has started");
    }

    @Override
    public void onCrash(SimProcess process, Throwable thrown) {
      rankOf(process).onThrow(thrown);
    }
  }
}

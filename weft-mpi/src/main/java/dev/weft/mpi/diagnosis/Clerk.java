package dev.weft.mpi.diagnosis;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Inspector;
import dev.weft.fabric.engine.Pulse;
import dev.weft.fabric.engine.Snapshot;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.core.Callers;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Understudy;
import dev.weft.mpi.error.CallSite;
import dev.weft.mpi.report.Envelope;
import dev.weft.mpi.report.Statement;
import dev.weft.mpi.report.Statement.Depth;
import dev.weft.mpi.report.Wait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes down this rank's statement. Any thread may ask for one. */
final class Clerk {
  /** How many operations of a list are told. */
  private static final int MOST_LISTED = 64;

  /** How many that differ in peer or communicator a proof may rest on. */
  private static final int MOST_KINDS = 8192;

  private final LocalRank local;
  private final Polling polling;
  private final Census census;
  private final boolean promisesOneThread;

  Clerk(LocalRank local, Polling polling, boolean promisesOneThread) {
    this.local = local;
    this.polling = polling;
    this.promisesOneThread = promisesOneThread;
    census = new Census(local.platform(), local.engine().inspector().background());
  }

  Statement take(Depth depth) {
    Inspector inspector = local.engine().inspector();
    if (depth == Depth.BRIEF) {
      return inspector.inspect(
          snapshot -> translate(snapshot, depth, Statement.Threads.UNCOUNTED, Map.of()));
    }
    Statement statement = takeWithStacks(depth);
    // A wait that has begun meanwhile would have no call and no line in a report.
    return statement.waits().stream().anyMatch(wait -> wait.site().equals(CallSite.UNKNOWN))
        ? takeWithStacks(depth)
        : statement;
  }

  /** Stacks cannot be taken under the lock. They count only for waits that outlast the taking. */
  private Statement takeWithStacks(Depth depth) {
    Inspector inspector = local.engine().inspector();
    Map<Long, CallSite> sites = new HashMap<>();
    Set<Thread> waiting = new HashSet<>();
    Map<Thread, CallSite> taken = new HashMap<>();
    for (Snapshot.Wait wait : inspector.inspect(Snapshot::waits)) {
      waiting.add(wait.thread());
      sites.put(wait.serial(), siteOf(wait.thread(), taken));
    }
    Understudy understudy = local.understudy();
    Statement.Threads threads =
        understudy == null
            ? census.take(waiting, isAlone(), depth == Depth.FULL)
            : new Statement.Threads(
                understudy.hasNoThreadBut(waiting) ? Statement.Stir.STILL : Statement.Stir.ACTIVE,
                0,
                List.of());
    return inspector.inspect(snapshot -> translate(snapshot, depth, threads, sites));
  }

  private boolean isAlone() {
    return promisesOneThread && !local.callers().hasOthers();
  }

  /** A task of the library has no line in the program, so the opener's stands in. */
  private CallSite siteOf(Thread thread, Map<Thread, CallSite> taken) {
    if (local.callers().isTask(thread)) {
      String what = thread.getName().contains("future") ? "future" : "the non-blocking call";
      Thread opener = local.callers().opener();
      return new CallSite(
          what, taken.computeIfAbsent(opener, it -> CallSite.of(it.getStackTrace())).place());
    }
    return CallSite.of(thread.getStackTrace());
  }

  private Statement translate(
      Snapshot snapshot, Depth depth, Statement.Threads threads, Map<Long, CallSite> sites) {
    Translator translator = new Translator(local.contexts(), snapshot);
    boolean isSteady = true;
    List<Wait> waits = new ArrayList<>();
    for (Snapshot.Wait wait : snapshot.waits()) {
      isSteady &= depth == Depth.BRIEF || sites.containsKey(wait.serial());
      waits.add(describe(wait, sites.getOrDefault(wait.serial(), siteOfLoop(wait)), translator));
    }
    isSteady &= depth == Depth.BRIEF || sites.size() == waits.size();
    List<Snapshot.Item> background = new ArrayList<>();
    List<Snapshot.Item> pending = new ArrayList<>();
    for (Snapshot.Item item : snapshot.pending()) {
      (item.routine() == null ? pending : background).add(item);
    }
    Statement.Details details =
        depth == Depth.BRIEF
            ? Statement.Details.NONE
            : new Statement.Details(
                translator.first(MOST_LISTED, pending),
                pending.size(),
                translator.first(Integer.MAX_VALUE, snapshot.unexpected()),
                snapshot.unexpectedCount(),
                translator.first(MOST_LISTED, snapshot.history()),
                local.errors().latest());
    List<Envelope> work = sample(background, translator);
    boolean mayBeStuck = isSteady && mayBeStuck(snapshot);
    Pulse.Poll poll = polling.poller();
    if (poll != null
        && depth != Depth.BRIEF
        && waits.stream().noneMatch(wait -> wait.thread().equals(poll.thread()))) {
      waits.add(polling(poll, details, work));
    }
    List<Statement.Lock> locks = translator.locks();
    List<Statement.Lane> lanes = new ArrayList<>();
    long frames = 0;
    for (Snapshot.Lane lane : snapshot.lanes()) {
      lanes.add(describe(lane));
      frames += lane.framesSent() + lane.framesConsumed();
    }
    Bootstrap.Place place = local.bootstrap().place();
    return new Statement(
        local.id(),
        place.lineage().number(),
        place.size(),
        depth == Depth.BRIEF ? 0 : ProcessHandle.current().pid(),
        snapshot.isClosing(),
        mayBeStuck,
        local.settings().is(Setting.SURVIVE, "on"),
        snapshot.lacksBudget(),
        frames,
        polling.quietNanos(frames) / 1_000_000,
        waits,
        work,
        lanes,
        translator.comms(),
        locks,
        threads,
        details);
  }

  /** A loop of short waits may have begun another since its stack was taken. */
  private CallSite siteOfLoop(Snapshot.Wait wait) {
    Pulse.Poll poll = polling.poller();
    return poll != null && wait.endsByItself() && poll.thread().equals(wait.thread().getName())
        ? CallSite.of(poll.stack().getStackTrace())
        : CallSite.UNKNOWN;
  }

  private boolean mayBeStuck(Snapshot snapshot) {
    Callers callers = local.callers();
    int tasks = 0;
    boolean hasOpener = false;
    for (Snapshot.Wait wait : snapshot.waits()) {
      if (wait.endsByItself()) {
        return false;
      }
      tasks += callers.isTask(wait.thread()) ? 1 : 0;
      hasOpener |= wait.thread().equals(callers.opener());
    }
    return !snapshot.waits().isEmpty()
        && !snapshot.hasWork()
        && !snapshot.isClosing()
        && tasks == callers.taskCount()
        && (hasOpener || !isAlone());
  }

  private Wait describe(Snapshot.Wait wait, CallSite site, Translator translator) {
    // A loop of short waits has waited since the first of them.
    long nanos =
        wait.endsByItself() ? Math.max(wait.nanos(), polling.pollingNanos()) : wait.nanos();
    return new Wait(
        wait.thread().getName(),
        wait.serial(),
        nanos / 1_000_000,
        wait.endsByItself() ? Wait.Mode.TIMED : Wait.Mode.BLOCKED,
        site,
        wait.needsAll(),
        sample(wait.operations(), translator),
        wait.operations().size());
  }

  /** The first few, and then one of each kind that a proof tells apart. */
  private static List<Envelope> sample(List<Snapshot.Item> items, Translator translator) {
    List<Envelope> sample = new ArrayList<>();
    Set<List<Object>> kinds = new HashSet<>();
    for (Snapshot.Item item : items) {
      Envelope it = translator.of(item);
      boolean isNew =
          kinds.add(List.of(it.role(), it.space(), it.comm(), it.peer(), it.isMoving()));
      if (kinds.size() > MOST_KINDS) {
        sample.add(Translator.unknown(Envelope.ANY));
        break;
      } else if (isNew || sample.size() < MOST_LISTED) {
        sample.add(it);
      }
    }
    return sample;
  }

  /** A loop looks for what it last probed for, or else for what is under way. */
  private Wait polling(Pulse.Poll poll, Statement.Details details, List<Envelope> background) {
    List<Envelope> sought = new ArrayList<>();
    if (!details.history().isEmpty() && details.history().getLast().role() == Envelope.Role.PROBE) {
      sought.add(details.history().getLast());
    }
    sought.addAll(details.pending());
    sought.addAll(background);
    return new Wait(
        poll.thread(),
        Polling.SERIAL,
        polling.pollingNanos() / 1_000_000,
        Wait.Mode.POLLING,
        CallSite.of(poll.stack().getStackTrace()),
        /* needsAll= */ false,
        sought,
        sought.size() + details.pendingCount() - details.pending().size());
  }

  private Statement.Lane describe(Snapshot.Lane lane) {
    return new Statement.Lane(
        lane.peer(),
        lane.route(),
        lane.framesSent(),
        lane.framesConsumed(),
        lane.isBusy(),
        lane.credit(),
        endOf(local, lane.peer(), lane.end()));
  }

  /** A first contact fails alike with a rank that has closed and with one that has died. */
  static Statement.End endOf(LocalRank local, long peer, Failure.@Nullable Kind end) {
    return switch (end) {
      case null -> Statement.End.NONE;
      case PEER_CLOSED -> Statement.End.CLOSED;
      case PEER_LEFT, UNREACHABLE ->
          local.acquaintances().mayHaveDied(peer) ? Statement.End.LOST : Statement.End.CLOSED;
      default -> Statement.End.LOST;
    };
  }
}

package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.setup.Simulation;
import dev.weft.fabric.setup.Transports;
import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.boot.Machine;
import dev.weft.mpi.boot.Placement;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.foreign.Launchers;
import dev.weft.mpi.reduce.Reducer;
import dev.weft.mpi.schedule.Plans;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** This process's part in a job: all the state that other MPI libraries keep in statics. */
public final class LocalRank {

  private static final int WORLD_CONTEXT = 0;
  private static final int SELF_CONTEXT = 1;

  /** A context takes the upper 31 bits of a tag. */
  private static final int MAX_CONTEXT = Integer.MAX_VALUE;

  final long id;
  final Engine engine;
  final Errors errors;
  final Acquaintances acquaintances;
  final Tracing tracing;

  /** Null unless the rank is simulated. */
  final @Nullable Latitude latitude;

  /** Null unless the job goes on after a death. */
  final @Nullable Survival survival;

  /** Guarded by the engine's lock, under which routines run. */
  final Reducer reducerOfRoutines = new Reducer();

  /**
   * Whether it is an error to receive another type than was sent, or less than a collective is due.
   */
  final boolean checksTypes;

  private final Platform platform;
  private final Bootstrap bootstrap;
  private final Context world;
  private final Context self;
  private final AtomicInteger lastContext = new AtomicInteger(SELF_CONTEXT);
  private final AtomicBoolean isLeaving = new AtomicBoolean();
  private final AtomicBoolean closing = new AtomicBoolean();

  /** Says what {@link #closing} does, and is one load nearer to every call. */
  private volatile boolean closed;

  private final Settings settings;
  private final Callers callers;
  final Spares spares;
  private final Contexts contexts = new Contexts();
  private final Postbox postbox;
  private final Checks checks;
  private final Call openersCall;
  private final Map<String, String> endpointSettings;

  /** In order, so that a simulation repeats. */
  private final Set<Runnable> closers = new CopyOnWriteArraySet<>();

  @SuppressWarnings("ThreadLocalUsage") // A static one would be shared by simulated ranks.
  private final ThreadLocal<Call> calls = new ThreadLocal<>();

  /** Joins the job that started this process, and returns once every rank has. */
  public static LocalRank join(Manner manner) {
    try {
      if (Simulation.current() instanceof Understudy it) {
        return new LocalRank(it.bootstrap(), it.settings(), it.platform(), manner, it);
      }
      Settings settings = Settings.read(System.getenv(), System.getProperties());
      if (manner == Manner.BUFFERING && settings.is(Setting.EAGER_LIMIT, "auto")) {
        settings = settings.with(Setting.EAGER_LIMIT, "128K");
      }
      Platform platform = Platform.system();
      Bootstrap bootstrap = Launchers.join(System.getenv(), settings, platform);
      if (bootstrap.isLaunched()) {
        MainThreadWatch.install(bootstrap);
      }
      for (String note : Settings.misspelt(System.getenv(), System.getProperties())) {
        bootstrap.note(note);
      }
      return new LocalRank(bootstrap, settings, platform, manner, null);
    } catch (IOException | IllegalArgumentException failure) {
      MpiException error =
          Errors.outsideSession()
              .of(ErrorClass.SESSION, "cannot join the job: " + failure.getMessage());
      error.initCause(failure);
      throw error;
    }
  }

  private LocalRank(
      Bootstrap bootstrap,
      Settings settings,
      Platform platform,
      Manner manner,
      @Nullable Understudy understudy)
      throws IOException {
    this.bootstrap = bootstrap;
    this.platform = platform;
    this.settings = settings;
    checksTypes = manner == Manner.EXACT;
    callers = new Callers(platform);
    spares = new Spares(callers);
    Bootstrap.Place place = bootstrap.place();
    id = PeerId.of(place.job(), place.rank());
    boolean survives = settings.is(Setting.SURVIVE, "on");
    acquaintances = new Acquaintances(bootstrap, survives);
    errors =
        Errors.ofRank(acquaintances.name(id), acquaintances::nameWithHost, acquaintances::isDeath);
    openersCall = new Call(errors, Call.Mode.BLOCKING);

    tracing = new Tracing(this);
    acquaintances.observeWith(tracing);
    Transports transports =
        understudy != null
            ? Transports.simulated(id, understudy)
            : !bootstrap.isLaunched()
                ? Transports.alone(id)
                : Transports.open(
                    new Transports.Owner(
                        id,
                        bootstrap.newSecret(),
                        place.size(),
                        place.ancestorPid(),
                        place.hosts().spansHosts()
                            ? Transports.Role.RANK_AMONG_HOSTS
                            : Transports.Role.RANK_ON_ONE_HOST),
                    settings,
                    platform,
                    bootstrap::note);
    engine = new Engine(id, transports.all(), settings, place.crowded(), platform, acquaintances);
    latitude = understudy == null ? null : new Latitude(understudy, engine);
    postbox = new Postbox(id, engine.inspector());
    endpointSettings = transports.settingsOfAnother();
    try {
      acquaintances.announce(engine.address());
    } catch (IOException failure) {
      engine.close();
      throw failure;
    }
    Members everyone = Members.range(PeerId.of(place.job(), 0), place.size());
    world = new Context(this, "world", new Roster(everyone, new int[] {WORLD_CONTEXT}, 0), null);
    self =
        new Context(
            this, "self", new Roster(Members.range(id, 1), new int[] {SELF_CONTEXT}, 0), null);
    survival = survives ? new Survival(this) : null;
    if (survival != null) {
      survival.start(everyone);
    }
    enrol(world);
    enrol(self);
    checks = new Checks(this);
    if (bootstrap.isForeign()) {
      linkRanks(everyone);
    }
  }

  /** A barrier's links join all ranks, so from here on every death and every cut has a witness. */
  private void linkRanks(Members everyone) {
    Context all =
        new Context(this, "start-up", new Roster(everyone, new int[] {newContextId()}, 0), null);
    try (Call call = all.begin()) {
      Collectives.barrier(all, call);
    }
  }

  public Context world() {
    return world;
  }

  public Context self() {
    return self;
  }

  public Errors errors() {
    return errors;
  }

  public Engine engine() {
    return engine;
  }

  public Settings settings() {
    return settings;
  }

  public Platform platform() {
    return platform;
  }

  /** Null unless the rank is simulated. */
  public @Nullable Understudy understudy() {
    return latitude == null ? null : latitude.understudy;
  }

  public boolean isSimulated() {
    return latitude != null;
  }

  public Contexts contexts() {
    return contexts;
  }

  /** Makes a new communicator known to diagnosis and to news of deaths, and returns it. */
  Context enrol(Context context) {
    context.watchHealth();
    return contexts.add(context);
  }

  public Callers callers() {
    return callers;
  }

  public Postbox postbox() {
    return postbox;
  }

  public Acquaintances acquaintances() {
    return acquaintances;
  }

  public Checks checks() {
    return checks;
  }

  public Tracing tracing() {
    return tracing;
  }

  public boolean checksTypes() {
    return checksTypes;
  }

  /** This rank's peer id. */
  public long id() {
    return id;
  }

  public Bootstrap bootstrap() {
    return bootstrap;
  }

  /** The settings for an endpoint that is to be within reach of the same peers as this rank. */
  public Map<String, String> endpointSettings() {
    if (latitude != null) {
      throw latitude.understudy.refuse("uses a port");
    }
    return endpointSettings;
  }

  /**
   * A number, not negative, that those of the members share which are on this rank's host and can
   * map its memory. Jobs of two launchers number their hosts differently, and so go by name.
   */
  public long hostAmong(Members members) {
    String host =
        members.peers().allMatch(acquaintances::isOfOwnJob)
            ? Integer.toString(bootstrap.place().hosts().hostOf(PeerId.index(id)))
            : Machine.name();
    return Machine.fingerprint(Machine.memory() + " " + host) & Long.MAX_VALUE;
  }

  /** Only the ranks of one job all know where each other is, and so agree on who leads. */
  Plans plansFor(Members members, int rank) {
    Placement hosts = bootstrap.place().hosts();
    boolean crowded = bootstrap.plansForCrowd();
    if (!members.peers().allMatch(acquaintances::isOfOwnJob)) {
      return Plans.flat(members.size(), rank);
    } else if (!hosts.spansHosts()) {
      return Plans.onOneHost(members.size(), rank, crowded);
    }
    return Plans.onHosts(
        members.peers().mapToInt(peer -> hosts.hostOf(PeerId.index(peer))).toArray(),
        rank,
        crowded);
  }

  public long nanoTime() {
    return platform.nanoTime();
  }

  /** Runs a task that may wait, on a thread that costs little. */
  public void startTask(String name, Runnable task) {
    callers.startTask(name, task);
  }

  public boolean isClosed() {
    return closed;
  }

  /** Whether the calling thread is the one that joined the job. */
  public boolean isOpener() {
    return callers.isOpener();
  }

  public void checkOpen() {
    callers.add();
    if (isClosed()) {
      throw errors.of(ErrorClass.SESSION, "comes after the session was closed");
    }
  }

  /** The calling thread's working memory. */
  Call call() {
    Call call = isOpener() ? openersCall : callOfAnotherThread();
    return call.runsUserCode ? new Call(errors, Call.Mode.BLOCKING) : call;
  }

  private Call callOfAnotherThread() {
    Call call = calls.get();
    if (call == null) {
      call = new Call(errors, Call.Mode.BLOCKING);
      calls.set(call);
    }
    return call;
  }

  /** A context id on which this rank has never received, so that no old message can match. */
  int newContextId() {
    int last = lastContext.getAndUpdate(id -> id < MAX_CONTEXT ? id + 1 : id);
    if (last == MAX_CONTEXT) {
      throw errors.of(
          ErrorClass.COMMUNICATOR, "would pass the limit of " + MAX_CONTEXT + " communicators");
    }
    return last + 1;
  }

  /** Ends the whole job, and does not return. The cause completes the sentence "rank 2 ...". */
  public void abort(int status, String cause) {
    bootstrap.abort(status, cause);
  }

  /** Has something done when the session closes, or now if it has. It may be done twice. */
  public void onClose(Runnable closer) {
    closers.add(closer);
    if (closed) {
      closer.run();
    }
  }

  /** Undoes {@link #onClose}. */
  public void notOnClose(Runnable closer) {
    closers.remove(closer);
  }

  /** Leaves the job without waiting for the other ranks to. */
  public void close() {
    try {
      if (isLeaving.compareAndSet(false, true)) {
        checks.beforeClose();
      }
    } finally {
      leave();
    }
  }

  private void leave() {
    closed = true;
    if (closing.compareAndSet(false, true)) {
      // First, so that the launcher knows who left before any peer can fail on that account.
      bootstrap.leave();
      closers.forEach(Runnable::run);
    }
    engine.close();
    tracing.close();
  }
}

package dev.weft.sim.job;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.Transport;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.core.MainThreadWatch;
import dev.weft.mpi.core.Understudy;
import dev.weft.mpi.core.Understudy.Liberty;
import dev.weft.mpi.error.CallSite;
import dev.weft.sim.kernel.Scheduler;
import dev.weft.sim.kernel.SimProcess;
import dev.weft.sim.load.Guest;
import dev.weft.sim.load.Outlet;
import dev.weft.sim.load.RankLoader;
import dev.weft.sim.network.Network;
import dev.weft.sim.network.SimTransport;
import dev.weft.sim.schedule.Seed;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One simulated process, as the library and the program see it. */
final class SimRank implements Understudy, Guest {
  /** A program that divides by an elapsed time never finds it to be zero milliseconds. */
  private static final long READING_NANOS = 1_000_000;

  // After so many readings they are quicker, or a loop that times each step would seem to crawl.
  private static final int SLOW_READINGS = 100;
  private static final long QUICK_READING_NANOS = 10_000;

  /** After so many calls in which no frame has moved, the others get a turn. */
  private static final int CALLS_A_TURN = 100;

  final int number;
  final SimProcess process;
  final Transcript stdout;
  final Transcript stderr;

  private final SimJob job;
  private final Scheduler scheduler;
  private final RankLoader loader;
  private final Whims whims;
  private final InputStream stdin;
  private final List<SimTransport> transports = new ArrayList<>();
  private final AtomicLong draws = new AtomicLong();
  private @Nullable SimTransport ofSession;
  private @Nullable Thread main;
  private final Outlet out;
  private final Outlet err;
  private final List<Thread> shutdownHooks = new CopyOnWriteArrayList<>();
  private int endpoints;
  private long readings;
  private long framesAtLastCall;
  private int callsAlone;
  private boolean isAsleep;
  private boolean awaitsTasks;
  private volatile boolean hasThreads;

  SimRank(SimJob job, int number, OutputStream out, OutputStream err) {
    this.job = job;
    this.number = number;
    scheduler = job.scheduler;
    loader = new RankLoader(job.scenario.classes(), this);
    process = new SimProcess(scheduler, loader);
    whims = new Whims(job, this);
    stdin = number == 0 ? job.scenario.input().play() : InputStream.nullInputStream();
    stdout = new Transcript(out);
    stderr = new Transcript(err);
    this.out = new Outlet(stdout);
    this.err = new Outlet(stderr);
  }

  void start() {
    main = process.start("main", this::runMain);
  }

  private void runMain() {
    try {
      job.scenario.entry().run(loader);
      runShutdownHooks();
      end(() -> job.launcher.onExit(number, 0));
    } catch (Throwable thrown) {
      if (!scheduler.isOver()) {
        onThrow(thrown);
      }
    }
  }

  @SuppressWarnings("DoNotCall") // A hook must run on a simulated thread, and not on its own.
  private void runShutdownHooks() {
    while (!shutdownHooks.isEmpty()) {
      shutdownHooks.removeFirst().run();
    }
  }

  void onThrow(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError) {
      job.refuse(
          "it has run out of memory, which all of its ranks share here: " + thrown.getMessage());
      return;
    }
    StackTraceElement[] stack = thrown.getStackTrace();
    int depth = stack.length;
    while (depth > 0 && isScaffolding(stack[depth - 1])) {
      depth--;
    }
    thrown.setStackTrace(Arrays.copyOf(stack, depth == 0 ? stack.length : depth));
    System.err.print("Exception in thread \"" + Thread.currentThread().getName() + "\" ");
    thrown.printStackTrace(System.err);
    String cause = "threw " + MainThreadWatch.summary(thrown);
    end(() -> job.launcher.fail(Verdict.blaming(number, 1, cause, thrown)));
  }

  private static boolean isScaffolding(StackTraceElement frame) {
    return CallSite.isOfJdk(frame) || frame.getClassName().matches("dev\\.weft\\.(sim|junit)\\..*");
  }

  private void end(Runnable tellLauncher) {
    scheduler.checkTurn();
    process.kill();
    seal();
    transports.forEach(SimTransport::close);
    tellLauncher.run();
  }

  void seal() {
    stdout.seal();
    stderr.seal();
  }

  /**
   * Ends the process in the middle of a call, which goes on only to be unwound. It always throws.
   */
  Error die(Runnable tellLauncher) {
    end(tellLauncher);
    scheduler.sleep(Platform.FOREVER);
    throw new AssertionError("a dead rank has had a turn");
  }

  /** Whether it sleeps for a reason of its own, and not between two polls. */
  boolean isResting() {
    return process.isAlive() && isAsleep && !process.isPolling();
  }

  @Override
  public Platform platform() {
    return process;
  }

  @Override
  public Settings settings() {
    return job.settings;
  }

  @Override
  public Bootstrap bootstrap() {
    beforeCall();
    return new SimBootstrap(job, this);
  }

  @Override
  public long newEndpointId() {
    scheduler.checkTurn();
    return PeerId.of(Launcher.JOB + ++endpoints, number);
  }

  /** The calls of MPI have their own delays, which come with better words than those of frames. */
  @Override
  public Transport plugIn(long id) {
    scheduler.checkTurn();
    boolean isOfSession = PeerId.job(id) == Launcher.JOB;
    boolean isCalm = isOfSession && !job.scenario.isRough();
    SimTransport transport =
        job.network.plugIn(id, isCalm ? Network.Weather.CALM : whims.weather());
    transports.add(transport);
    if (isOfSession) {
      ofSession = transport;
    }
    return transport;
  }

  @Override
  public Error refuse(String what) {
    job.refuse(subject() + " " + what);
    scheduler.checkTurn();
    throw new AssertionError("a simulation has gone on after its end");
  }

  private String subject() {
    String place = CallSite.here().place();
    return place.isEmpty() ? "rank " + number : place;
  }

  @Override
  public void beforeCall() {
    scheduler.checkTurn();
    process.onProgress();
    // Such as a loop that locks and reads its own window, and so never waits.
    callsAlone = job.network.frames() == framesAtLastCall ? callsAlone + 1 : 0;
    framesAtLastCall = job.network.frames();
    if (callsAlone % CALLS_A_TURN == CALLS_A_TURN - 1) {
      scheduler.sleep(READING_NANOS);
    }
    whims.beforeCall();
  }

  /** Only the first of a run of polls is an occasion, so that later ones keep their numbers. */
  @Override
  public void beforePoll() {
    scheduler.checkTurn();
    if (!process.isPolling()) {
      whims.beforeCall();
    }
  }

  @Override
  public void beforeSending(long peer) {
    scheduler.checkTurn();
    long nanos = whims.slowness(peer);
    if (nanos > 0) {
      Objects.requireNonNull(ofSession).hold(peer, nanos);
    }
  }

  @Override
  public boolean takes(Liberty liberty) {
    return whims.takes(liberty);
  }

  @Override
  public boolean synchronises(long communicator, int collective) {
    return whims.synchronises(communicator, collective);
  }

  @Override
  public int pickSender(List<Integer> ranks) {
    return whims.pickSender(ranks);
  }

  @Override
  public int pickRequest(int[] indexes) {
    return whims.pickRequest(indexes);
  }

  @Override
  public boolean hasNoThreadBut(Set<Thread> waiting) {
    return waiting.contains(main) || awaitsTasks;
  }

  @Override
  public Error exit(int status, boolean runsHooks) {
    if (!scheduler.hasTurn()) {
      throw refuse("exits from a thread that the program has started");
    }
    if (runsHooks) {
      runShutdownHooks();
    }
    if (!job.scenario.entry().mayExit()) {
      String cause = "exited with status " + status + " before the end of the test";
      return die(() -> job.launcher.fail(Verdict.blaming(number, status, cause, null)));
    }
    if ((status & 0xFF) != 0 && job.survivesDeathOf(number)) {
      job.note(
          "rank "
              + number
              + " exited with status "
              + (status & 0xFF)
              + "; the job goes on without it");
      return die(() -> job.onKill(number));
    }
    return die(() -> job.launcher.onExit(number, status & 0xFF));
  }

  @Override
  public long readClock() {
    if (!scheduler.hasTurn()) {
      return process.epochNanos() + System.nanoTime() - job.startNanos;
    }
    scheduler.sleep(readings++ < SLOW_READINGS ? READING_NANOS : QUICK_READING_NANOS);
    return process.epochNanos();
  }

  @Override
  public void sleep(long nanos) {
    if (!isSimulated()) {
      LockSupport.parkNanos(nanos);
      return;
    }
    isAsleep = true;
    scheduler.sleep(nanos);
    isAsleep = false;
    if (hasThreads) {
      // It may be waiting for one of them, which live in real time.
      LockSupport.parkNanos(nanos);
    }
  }

  /** False on the program's own threads. One of the simulation's that is being unwound throws. */
  private boolean isSimulated() {
    if (scheduler.isOver()) {
      scheduler.checkTurn();
    }
    return scheduler.hasTurn();
  }

  @Override
  public void spin() {
    if (isSimulated()) {
      process.giveWay();
    }
    if (hasThreads) {
      LockSupport.parkNanos(1000);
    }
  }

  @Override
  public boolean await(Future<?> future, long timeoutNanos) {
    // The future of a task pool waits in the library.
    if (!isSimulated() || future.getClass().getName().startsWith("dev.weft.mpi.")) {
      return true;
    }
    long startNanos = scheduler.now();
    boolean isMain = Thread.currentThread().equals(main);
    try {
      awaitsTasks |= isMain && timeoutNanos == Platform.FOREVER && !hasThreads;
      while (!future.isDone()) {
        long leftNanos = timeoutNanos - (scheduler.now() - startNanos);
        if (leftNanos <= 0) {
          return false;
        } else if (!isMain || !process.awaitTask(leftNanos)) {
          break;
        }
      }
      return true;
    } finally {
      awaitsTasks &= !isMain;
    }
  }

  @Override
  public long nextSeed() {
    Seed seed = job.scenario.variesRandomNumbers() ? job.choices.seed() : Seed.PLAIN;
    return seed.hash(~number, draws.getAndIncrement());
  }

  @Override
  public Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    for (String name : List.of("RANK", "LOCAL_RANK", "NODE_RANK")) {
      variables.put("OMPI_COMM_WORLD_" + name, Integer.toString(number));
    }
    for (String name : List.of("SIZE", "LOCAL_SIZE")) {
      variables.put("OMPI_COMM_WORLD_" + name, Integer.toString(job.scenario.ranks()));
    }
    return Collections.unmodifiableMap(variables);
  }

  @Override
  public InputStream in() {
    return stdin;
  }

  @Override
  public Outlet out() {
    return out;
  }

  @Override
  public Outlet err() {
    return err;
  }

  @Override
  public List<Thread> shutdownHooks() {
    return shutdownHooks;
  }

  @Override
  public void onUnrepeatable(String what) {
    job.unrepeatable.computeIfAbsent(what, _ -> subject() + " " + what);
  }

  @Override
  public void onThread() {
    hasThreads = true;
    onUnrepeatable("starts threads of its own");
  }
}

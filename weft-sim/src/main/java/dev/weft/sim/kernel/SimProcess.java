package dev.weft.sim.kernel;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.platform.Sleeper;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The threads of one simulated process, and the {@link Platform} that its library runs on. */
public final class SimProcess implements Platform {
  /** Where the time of day starts: 1 January 2000. */
  private static final long EPOCH_NANOS = 946_684_800_000_000_000L;

  /** So that a loop which only watches the clock comes to an end. */
  private static final long READING_NANOS = 20;

  private static final long PAUSE_NANOS = 100;

  // A thread that polls in vain naps: for twice as long each time, and after that now and then.
  private static final long FIRST_NAP_NANOS = 500;
  private static final int GROWING_NAPS = 12;
  private static final int POLLS_A_LONG_NAP = 250;
  private static final long LONG_NAP_NANOS = 100_000_000;

  private final Scheduler scheduler;
  private final ClassLoader loader;
  private final Set<Thread> own = ConcurrentHashMap.newKeySet();
  private final Set<Thread> tasks = ConcurrentHashMap.newKeySet();
  private final List<Thread> taskWatchers = new ArrayList<>();
  private boolean isAlive = true;
  private long fruitlessPolls;

  /** The loader becomes the context class loader of its threads. */
  public SimProcess(Scheduler scheduler, ClassLoader loader) {
    this.scheduler = scheduler;
    this.loader = loader;
  }

  /** Starts a thread of the application. */
  public Thread start(String name, Runnable body) {
    return scheduler.start(this, name, loader, body);
  }

  public boolean isAlive() {
    return isAlive;
  }

  /** None of its threads gets another turn. */
  public void kill() {
    isAlive = false;
  }

  /** The application has done something other than to poll. */
  public void onProgress() {
    fruitlessPolls = 0;
  }

  public boolean isPolling() {
    return fruitlessPolls > 0;
  }

  /** Waits until a task ends, or returns false at once if there is none. */
  public boolean awaitTask(long timeoutNanos) {
    if (tasks.isEmpty()) {
      return false;
    }
    taskWatchers.add(Thread.currentThread());
    scheduler.park(timeoutNanos);
    taskWatchers.remove(Thread.currentThread());
    return true;
  }

  @Override
  public long nanoTime() {
    if (scheduler.hasTurn()) {
      scheduler.spend(READING_NANOS);
    }
    return scheduler.now();
  }

  @Override
  public long epochNanos() {
    return EPOCH_NANOS + nanoTime();
  }

  @Override
  public void pause() {
    scheduler.sleep(PAUSE_NANOS);
  }

  @Override
  public void giveWay() {
    scheduler.checkTurn();
    long polls = fruitlessPolls++;
    if (polls < GROWING_NAPS) {
      scheduler.sleep(FIRST_NAP_NANOS << polls);
    } else if (polls % POLLS_A_LONG_NAP == 0) {
      scheduler.sleep(LONG_NAP_NANOS);
    }
  }

  @Override
  public void park(long timeoutNanos) {
    scheduler.park(timeoutNanos);
  }

  @Override
  public void unpark(Thread thread) {
    if (!scheduler.isOver()) {
      scheduler.checkTurn();
      scheduler.unpark(thread);
    }
  }

  /** All are virtual in fact. The library is to treat only its tasks so, as in a real process. */
  @Override
  public boolean isVirtual(Thread thread) {
    return tasks.contains(thread);
  }

  @Override
  public Thread startThread(String name, Runnable body) {
    scheduler.checkTurn();
    Thread thread = start(name, body);
    own.add(thread);
    return thread;
  }

  @Override
  public boolean hasStarted(Thread thread) {
    return own.contains(thread);
  }

  @Override
  public void startTask(String name, Runnable body) {
    scheduler.checkTurn();
    tasks.add(start(name, () -> runTask(body)));
  }

  private void runTask(Runnable body) {
    body.run();
    tasks.remove(Thread.currentThread());
    taskWatchers.forEach(this::unpark);
  }

  @Override
  public void atExit(String name, Runnable body) {
    throw new UnsupportedOperationException(
        "only a trace needs this, and a simulation writes none");
  }

  @Override
  public Sleeper newSleeper(int[] descriptors) {
    throw new UnsupportedOperationException("the simulated transport brings its own sleeper");
  }
}

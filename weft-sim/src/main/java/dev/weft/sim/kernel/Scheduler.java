package dev.weft.sim.kernel;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import jdk.management.VirtualThreadSchedulerMXBean;
import org.jspecify.annotations.Nullable;

/**
 * Runs threads one at a time, each until it waits, and moves the clock only when all of them do. It
 * makes no choice of its own: what is due at one instant happens in the order in which it was asked
 * for. So whoever picks the durations picks the schedule.
 *
 * <p>Whichever thread waits looks for the next one and hands it the turn. That volatile write
 * orders everything, so the state of a simulation needs no lock.
 */
public final class Scheduler {
  private static final long LOOK_MILLIS = 25;
  private static final Duration UNWINDING = Duration.ofSeconds(1);

  /** A thread that has caught {@link Abandoned} this often will never end, and is left parked. */
  private static final int MOST_REFUSALS = 1000;

  /** What the scheduler cannot decide. */
  public interface Listener {
    /** No thread will ever run again. */
    void onStandstill();

    /** A thread that is not simulated has called. This runs on it, beside the others. */
    void onStranger();

    /** A thread has let this escape. */
    void onCrash(SimProcess process, Throwable thrown);
  }

  /** The end of a fiber's wait with this number, or else an event. */
  private record Alarm(
      long nanos, long serial, @Nullable Fiber fiber, long waits, @Nullable Runnable event)
      implements Comparable<Alarm> {
    @Override
    public int compareTo(Alarm other) {
      int order = Long.compare(nanos, other.nanos);
      return order != 0 ? order : Long.compare(serial, other.serial);
    }
  }

  private final Listener listener;
  private final PriorityQueue<Alarm> agenda = new PriorityQueue<>();
  private final Map<Thread, Fiber> fibers = new ConcurrentHashMap<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile @Nullable Fiber running;
  private volatile boolean hasTakenTurn;
  private volatile boolean isOver;
  private long now;
  private long serials;
  private int lastId;
  private long trace;

  public Scheduler(Listener listener) {
    this.listener = listener;
  }

  public long now() {
    return now;
  }

  /** Lets time pass without a wait, as it does while a thread computes. */
  public void spend(long nanos) {
    now += nanos;
  }

  /** A digest of all that has happened: of each turn, and of what was {@link #record}ed. */
  public long trace() {
    return trace;
  }

  public void record(long fact) {
    trace = Long.rotateLeft((trace ^ fact) * 0x9E3779B97F4A7C15L, 29);
  }

  /** Has something done at an instant. It must not wait. */
  public void at(long nanos, Runnable event) {
    agenda.add(new Alarm(nanos, serials++, null, 0, event));
  }

  private void wakeAfter(Fiber fiber, long nanos) {
    if (nanos < Long.MAX_VALUE / 2) {
      agenda.add(new Alarm(now + Math.max(0, nanos), serials++, fiber, fiber.waits, null));
    }
  }

  Thread start(SimProcess process, String name, ClassLoader loader, Runnable body) {
    Thread thread = Thread.ofVirtual().name(name).unstarted(() -> live(body));
    thread.setContextClassLoader(loader);
    Fiber fiber = new Fiber(++lastId, process, thread);
    fibers.put(thread, fiber);
    wakeAfter(fiber, 0);
    return thread;
  }

  private void live(Runnable body) {
    Fiber fiber = Objects.requireNonNull(fibers.get(Thread.currentThread()));
    hasTakenTurn = true;
    try {
      body.run();
    } catch (Throwable thrown) {
      if (!isOver) {
        listener.onCrash(fiber.process, thrown);
      }
    }
    if (!isOver) {
      fibers.remove(fiber.thread);
      fiber.isParked = false;
      passTurn();
    }
  }

  /** Whether the calling thread is the simulated one that has the turn. */
  public boolean hasTurn() {
    Fiber fiber = running;
    return !isOver && fiber != null && fiber.thread.equals(Thread.currentThread());
  }

  /** Throws unless it {@link #hasTurn}. */
  public void checkTurn() {
    if (hasTurn()) {
      return;
    }
    if (!isOver) {
      listener.onStranger();
    }
    throw abandon();
  }

  private Abandoned abandon() {
    Fiber fiber = fibers.get(Thread.currentThread());
    while (fiber != null && ++fiber.refusals > MOST_REFUSALS) {
      Thread.interrupted();
      LockSupport.park(this);
    }
    return new Abandoned();
  }

  private Fiber self() {
    checkTurn();
    return Objects.requireNonNull(running);
  }

  /** Lets the others run for this long. Nothing ends it early. */
  public void sleep(long nanos) {
    Fiber fiber = self();
    wakeAfter(fiber, nanos);
    awaitTurn(fiber);
  }

  /** As {@link LockSupport#parkNanos}. */
  public void park(long timeoutNanos) {
    Fiber fiber = self();
    if (!fiber.hasPermit && !fiber.thread.isInterrupted()) {
      fiber.isParked = true;
      wakeAfter(fiber, timeoutNanos);
      awaitTurn(fiber);
    }
    fiber.hasPermit = false;
  }

  /** For the thread that has the turn, and for events. */
  public void unpark(Thread thread) {
    Fiber fiber = fibers.get(thread);
    if (fiber != null) {
      fiber.hasPermit = true;
      if (fiber.isParked) {
        fiber.isParked = false;
        wakeAfter(fiber, 0);
      }
    }
  }

  private void awaitTurn(Fiber fiber) {
    passTurn();
    boolean interrupted = false;
    while (!fiber.equals(running) && !isOver) {
      interrupted |= Thread.interrupted();
      LockSupport.park(this);
    }
    if (isOver) {
      throw abandon();
    }
    hasTakenTurn = true;
    if (interrupted) {
      fiber.thread.interrupt();
    }
  }

  private void passTurn() {
    while (!isOver) {
      Alarm alarm = agenda.poll();
      Fiber next = alarm == null ? null : alarm.fiber;
      if (alarm == null) {
        listener.onStandstill();
        end();
      } else if (alarm.event != null) {
        now = Math.max(now, alarm.nanos);
        alarm.event.run();
      } else if (next != null && next.waits == alarm.waits && next.process.isAlive()) {
        now = Math.max(now, alarm.nanos);
        giveTurnTo(next);
        return;
      }
    }
  }

  private void giveTurnTo(Fiber next) {
    next.waits++;
    next.isParked = false;
    record(now * 31 + next.id);
    boolean hadStarted = next.hasStarted;
    next.hasStarted = true;
    hasTakenTurn = false;
    running = next;
    if (!hadStarted) {
      next.thread.start();
    } else if (!next.thread.equals(Thread.currentThread())) {
      LockSupport.unpark(next.thread);
    }
  }

  /** Ends the simulation. Any thread may. A simulated one finds out when it next waits. */
  public void end() {
    isOver = true;
    ended.countDown();
  }

  public boolean isOver() {
    return isOver;
  }

  /** The thread that has the turn, and its process. */
  public record Turn(Thread thread, SimProcess process) {}

  public Optional<Turn> turn() {
    return Optional.ofNullable(running).map(fiber -> new Turn(fiber.thread, fiber.process));
  }

  /** Runs the simulation, and returns whether it has ended within a limit of real time. */
  public boolean run(Duration limit) throws InterruptedException {
    long startNanos = System.nanoTime();
    passTurn();
    long lastTrace = 0;
    while (!ended.await(LOOK_MILLIS, MILLISECONDS)) {
      if (Duration.ofNanos(System.nanoTime() - startNanos).compareTo(limit) > 0) {
        return false;
      }
      if (!hasTakenTurn && trace == lastTrace) {
        addCarriers();
      }
      lastTrace = trace;
    }
    return true;
  }

  /** A thread that waits inside a static initialiser keeps its carrier, so there may be too few. */
  private void addCarriers() {
    VirtualThreadSchedulerMXBean carriers =
        ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
    if (carriers.getMountedVirtualThreadCount() >= carriers.getParallelism()) {
      carriers.setParallelism(2 * carriers.getParallelism());
    }
  }

  /** Ends it, and gives its threads a moment to unwind. */
  public void dismiss() throws InterruptedException {
    end();
    long deadlineNanos = System.nanoTime() + UNWINDING.toNanos();
    fibers.keySet().forEach(LockSupport::unpark);
    for (Thread thread : fibers.keySet()) {
      if (thread.isAlive()) {
        thread.join(Duration.ofNanos(deadlineNanos - System.nanoTime()));
      }
    }
  }
}

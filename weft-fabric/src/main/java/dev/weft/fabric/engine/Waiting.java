package dev.weft.fabric.engine;

import static dev.weft.fabric.platform.Platform.FOREVER;

import dev.weft.fabric.platform.Platform;

/**
 * How a thread waits: it spins, and then sleeps. One waiter is the poller and the others follow.
 * When none of them can poll, the background thread does.
 *
 * <p>Every method is entered and left with the lock held, but for the background thread's.
 */
final class Waiting {
  /** How often the background thread looks in while the application is calling. */
  private static final long TICK_NANOS = 4_000_000;

  private final Platform platform;
  private final EngineLock lock;
  private final Progress progress;
  private final Sleepers sleepers;
  private final Spinning spinning;
  private final Thread background;

  private boolean hasPoller;
  private int waiters;
  private long activitySeen = -1;
  private boolean backgroundDormant;
  private boolean backgroundRunning = true;
  private boolean stopping;

  /** Starts the background thread, which stands by until the lock is first released. */
  Waiting(
      Platform platform, EngineLock lock, Progress progress, Sleepers sleepers, Spinning spinning) {
    this.platform = platform;
    this.lock = lock;
    this.progress = progress;
    this.sleepers = sleepers;
    this.spinning = spinning;
    background = platform.startThread("weft-progress", this::runBackground);
  }

  /** Waits, and returns whether the condition was met in time. An interrupt is kept for later. */
  boolean await(Condition condition, long timeoutNanos) {
    return await(condition, timeoutNanos, /* interruptible= */ false);
  }

  /** An interrupt ends this wait, and stays set. */
  boolean awaitInterruptibly(Condition condition, long timeoutNanos) {
    return await(condition, timeoutNanos, /* interruptible= */ true);
  }

  private boolean await(Condition condition, long timeoutNanos, boolean interruptible) {
    // No interrupt reaches a thread in a system call, and a virtual one would hold its carrier
    // there.
    boolean mustPark = interruptible || platform.isVirtual(Thread.currentThread());
    long started = timeoutNanos == FOREVER ? 0 : platform.nanoTime();
    long idleSince = 0;
    int idleRounds = 0;
    boolean polling = false;
    boolean interrupted = false;
    Waiter listed = null;
    Runnable observed = null;
    waiters++;
    try {
      while (!condition.isMet()) {
        if (stopping) {
          return false;
        }
        int work = progress.run(condition);
        if (work > 0 && polling && idleRounds > 0) {
          spinning.afterWork();
        }
        if (condition.isMet()) {
          break;
        }
        long leftNanos =
            timeoutNanos == FOREVER ? FOREVER : timeoutNanos - (platform.nanoTime() - started);
        if (leftNanos <= 0 || (interruptible && Thread.currentThread().isInterrupted())) {
          return false;
        }
        if (work > 0) {
          idleRounds = 0;
          lock.relax();
          continue;
        }
        if (!hasPoller) {
          hasPoller = polling = true;
        }
        // Most waits end within the first round, and never read the clock.
        long idleNanos = 0;
        if (idleRounds++ == 1) {
          idleSince = platform.nanoTime();
        } else if (idleRounds > 2) {
          idleNanos = platform.nanoTime() - idleSince;
        }
        if (polling && spinning.round(idleNanos)) {
          continue;
        }
        interrupted |= !interruptible && Thread.interrupted();
        if (polling && (mustPark || sleepers.isAnyoneAsleep())) {
          hasPoller = polling = false;
        }
        if (listed == null) {
          listed = sleepers.waiters.add(condition, timeoutNanos != FOREVER);
          if (sleepers.observer.isListening()) {
            observed = sleepers.tellOfSleep(condition, idleNanos);
            // Anything may have happened without the lock.
            continue;
          }
        }
        rest(condition, polling, leftNanos);
      }
      return true;
    } finally {
      waiters--;
      if (listed != null) {
        sleepers.waiters.remove(listed);
      }
      if (polling) {
        hasPoller = false;
      }
      findPoller();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      if (observed != null) {
        tellOfWaking(observed);
      }
    }
  }

  /** A waiter counts until the observer has let it go, so that closing waits for that. */
  private void tellOfWaking(Runnable observed) {
    waiters++;
    try {
      sleepers.tellOfWaking(observed);
    } finally {
      waiters--;
    }
  }

  private void rest(Condition condition, boolean polling, long timeoutNanos) {
    condition.watch(Thread.currentThread());
    try {
      if (polling) {
        sleep(timeoutNanos);
      } else {
        if (!hasPoller && !sleepers.isAnyoneAsleep()) {
          wakeBackground();
        }
        rearm();
        sleepers.follow(timeoutNanos);
      }
    } finally {
      condition.unwatch(Thread.currentThread());
    }
  }

  /** Follows a run of progress that found nothing to do, with the lock held since. */
  private void sleep(long timeoutNanos) {
    try {
      long allowedNanos = progress.arm();
      if (allowedNanos > 0) {
        sleepers.sleep(Math.min(allowedNanos, timeoutNanos));
      }
    } finally {
      progress.disarm();
    }
  }

  /** Sees to it that, if the poller has just left, someone takes over. */
  void findPoller() {
    if (hasPoller) {
      return;
    }
    if (backgroundDormant || (sleepers.news.hasArmedBell() && !sleepers.isAnyoneAsleep())) {
      wakeBackground();
    }
    if (sleepers.hasFollowers() && !sleepers.isAnyoneAsleep()) {
      Thread next = sleepers.firstFollower();
      if (platform.isVirtual(next)) {
        wakeBackground();
      } else {
        sleepers.wake(next);
      }
    }
  }

  /** Wakes the sleeper if this thread has made work that the sleeper's arming did not cover. */
  void rearm() {
    if (sleepers.isAnyoneSoundAsleep() && (progress.hasOwnWork() || progress.arm() != FOREVER)) {
      sleepers.wakeSleeper();
    }
  }

  Thread background() {
    return background;
  }

  boolean isStopping() {
    return stopping;
  }

  /** Returns once no other thread is inside. By now every operation must be done. */
  void stop() {
    stopping = true;
    while (waiters > 0 || backgroundRunning) {
      sleepers.wakeAll();
      wakeBackground();
      lock.stepAside(100_000);
    }
  }

  private void wakeBackground() {
    backgroundDormant = false;
    platform.unpark(background);
  }

  private void runBackground() {
    lock.lock();
    try {
      while (!stopping) {
        try {
          workInBackground();
        } catch (RuntimeException | Error thrown) {
          // Parked waiters depend on this thread. A crash in the protocol fails them at the next
          // run.
          lock.stepAside(TICK_NANOS);
        }
      }
    } finally {
      backgroundRunning = false;
      lock.unlock();
    }
  }

  private void workInBackground() {
    // An application that interrupts every thread must not make this one spin.
    Thread.interrupted();
    boolean quiet = sleepers.activity == activitySeen;
    activitySeen = sleepers.activity;
    if (hasPoller) {
      backgroundDormant = quiet;
      standBy(quiet ? FOREVER : TICK_NANOS);
    } else if (!quiet && !sleepers.hasFollowers() && !sleepers.news.hasArmedBell()) {
      // The application is calling, but perhaps only calls that do not poll.
      progress.attend();
      progress.run(Condition.NEVER);
      standBy(TICK_NANOS);
    } else if (progress.run(Condition.NEVER) > 0) {
      lock.relax();
    } else {
      sleep(FOREVER);
    }
  }

  private void standBy(long timeoutNanos) {
    lock.unlock();
    platform.park(timeoutNanos);
    if (!lock.tryLock()) {
      // The holder may be the very thread whose core this one has just taken.
      platform.giveWay();
      lock.lock();
    }
  }
}

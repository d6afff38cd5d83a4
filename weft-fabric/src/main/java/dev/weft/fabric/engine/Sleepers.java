package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.platform.Sleeper;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * The threads that are off the processor, and how to wake each. At most one sleeps on the
 * transports' descriptors. The others are followers, which park until they are told to go on.
 */
final class Sleepers {
  /** How many of the operations of a wait the observer hears of. */
  private static final int MOST_TOLD = 8;

  private final Platform platform;
  private final EngineLock lock;
  private final Sleeper sleeper;
  private final SequencedSet<Thread> followers = new LinkedHashSet<>();
  private @Nullable Thread asleep;
  private boolean woken;

  /** Grows whenever the application calls, or is about to. */
  long activity;

  final News news = new News(this);
  final Agenda agenda = new Agenda(this);
  final Waiters waiters;

  Observer observer = Observer.NONE;

  Sleepers(Platform platform, EngineLock lock, Sleeper sleeper) {
    this.platform = platform;
    this.lock = lock;
    this.sleeper = sleeper;
    waiters = new Waiters(platform);
  }

  /** Ends an operation, and wakes whoever waits for it. */
  void complete(Operation operation) {
    Thread watcher = operation.watcher;
    boolean many = operation.hasManyWatchers;
    operation.hasManyWatchers = false;
    if (operation.queue != null && operation.entry != null) {
      operation.queue.add(operation.entry);
      operation.queue = null;
      operation.entry = null;
    }
    if (operation.routine != null) {
      agenda.add(operation.routine);
      operation.routine = null;
    }
    // A loop whose own fruitless probe counted as news would never sleep.
    if (operation.role != Operation.PEEK && operation.role != Operation.CLAIM) {
      news.happened();
    }
    operation.publish();
    if (many) {
      wakeAll();
    } else if (watcher != null) {
      wake(watcher);
    }
  }

  /**
   * Tells the observer that the calling thread is about to sleep. Gives up the lock meanwhile.
   *
   * @return what {@link #tellOfWaking} needs, if the observer cares
   */
  @Nullable Runnable tellOfSleep(Condition condition, long spunNanos) {
    List<Snapshot.Item> first = new ArrayList<>();
    int count = 0;
    for (Operation operation : condition.operations()) {
      if (!operation.isMet() && count++ < MOST_TOLD) {
        first.add(Snapshot.Item.of(operation));
      }
    }
    if (count == 0) {
      return null;
    }
    boolean needsAll = !(condition instanceof Condition.AnyOf);
    lock.unlock();
    try {
      return observer.onSleep(new Observer.Sleep(first, count, needsAll, spunNanos));
    } finally {
      lock.lock();
    }
  }

  /** Gives up the lock meanwhile. */
  void tellOfWaking(Runnable end) {
    lock.unlock();
    try {
      end.run();
    } finally {
      lock.lock();
    }
  }

  /** Sleeps on the descriptors, which have been armed. Gives up the lock meanwhile. */
  void sleep(long timeoutNanos) {
    asleep = Thread.currentThread();
    woken = false;
    lock.unlock();
    try {
      sleeper.sleep(timeoutNanos);
    } finally {
      lock.lock();
      asleep = null;
    }
  }

  /** Parks as a follower. Gives up the lock meanwhile. */
  void follow(long timeoutNanos) {
    followers.add(Thread.currentThread());
    lock.unlock();
    try {
      platform.park(timeoutNanos);
    } finally {
      lock.lock();
      followers.remove(Thread.currentThread());
    }
  }

  boolean isAnyoneAsleep() {
    return asleep != null;
  }

  /** Whether a thread sleeps on the descriptors and has not been told to wake. */
  boolean isAnyoneSoundAsleep() {
    return asleep != null && !woken;
  }

  boolean hasFollowers() {
    return !followers.isEmpty();
  }

  Thread firstFollower() {
    return followers.getFirst();
  }

  void wake(Thread thread) {
    if (thread.equals(asleep)) {
      wakeSleeper();
    } else if (followers.remove(thread)) {
      activity++;
      platform.unpark(thread);
    }
  }

  void wakeSleeper() {
    if (asleep != null && !woken) {
      woken = true;
      sleeper.wake(asleep);
    }
  }

  void wakeAll() {
    wakeSleeper();
    while (hasFollowers()) {
      wake(firstFollower());
    }
  }

  void close() {
    sleeper.close();
  }
}

package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.TransportListener;

/**
 * What the poller does between polls until it is time to sleep: first it keeps its core, and then
 * it gives way. Its counters are hints, so threads may race on them.
 */
final class Spinning {
  /** How long to keep the core before sharing it, with the JIT compiler for one. */
  private static final long SELFISH_NANOS = 20_000;

  /** How long to keep giving way when ranks outnumber cores. That is far cheaper than a wake-up. */
  private static final long CROWDED_NANOS = 200_000;

  private static final int PAUSES_A_ROUND = 64;
  private static final int PAUSES_A_LOOK_AROUND = 16;

  /** Giving way takes longer than this only if another thread has had the core. */
  private static final long TAKEN_NANOS = 2_000;

  /** How many waits in a row must look as if the core is shared. */
  private static final int SUSPICIONS = 4;

  /** How many rounds to give way at once, before looking whether the core is still shared. */
  private static final int POLITE_ROUNDS = 256;

  /** The least time between two moves to another core. */
  private static final long NANOS_A_MOVE = 5_000_000;

  private final Platform platform;
  private final EngineLock lock;
  private final Progress progress;
  private final boolean crowded;
  private final long selfishNanos;
  private final long awakeNanos;
  private int politeRounds;
  private int turnsGiven;
  private boolean wasTurnTaken;
  private int suspicions;
  private long movedNanos;

  /**
   * Sets the policy.
   *
   * @param crowded whether ranks outnumber cores
   */
  Spinning(Platform platform, EngineLock lock, Progress progress, long spinNanos, boolean crowded) {
    this.platform = platform;
    this.lock = lock;
    this.progress = progress;
    this.crowded = crowded;
    movedNanos = platform.nanoTime();
    selfishNanos = crowded ? 0 : Math.min(spinNanos, SELFISH_NANOS);
    awakeNanos = crowded ? Math.min(spinNanos, CROWDED_NANOS) : spinNanos;
  }

  /** Spins for one round without the lock. Returns false, at once, if it is time to sleep. */
  boolean round(long idleNanos) {
    if (idleNanos < selfishNanos && politeRounds == 0) {
      turnsGiven = 0;
      if (progress.isBlind()) {
        lock.relax();
        return true;
      }
      lock.unlock();
      keepCore();
      lock.lock();
      return true;
    }
    // A virtual thread that gave way might not run again soon, and nobody would poll meanwhile.
    if (idleNanos >= awakeNanos || platform.isVirtual(Thread.currentThread())) {
      politeRounds = 0;
      return false;
    }
    lock.unlock();
    giveWay();
    lock.lock();
    return true;
  }

  /** Polls for one round with the lock held, until there is work or another thread wants in. */
  void pollBriefly(TransportListener listener) {
    if (selfishNanos == 0 || politeRounds > 0 || progress.hasOwnWork()) {
      return;
    }
    for (int i = 0; i < PAUSES_A_ROUND && !lock.isWanted(); i++) {
      if (progress.pollOnce(listener)) {
        suspicions = 0;
        return;
      }
      platform.pause();
    }
  }

  private void keepCore() {
    for (int i = 0; i < PAUSES_A_ROUND; i++) {
      if (i % PAUSES_A_LOOK_AROUND == PAUSES_A_LOOK_AROUND - 1
          ? progress.seemsReady()
          : progress.favouriteSeemsReady()) {
        suspicions = 0;
        return;
      }
      platform.pause();
    }
  }

  /**
   * On a busy machine the scheduler may put two ranks on one core although there are enough.
   * Spinning then only delays the answer, which shows as a frame that comes as soon as this rank
   * gives way.
   */
  private void giveWay() {
    if (crowded || politeRounds > 0 || turnsGiven++ >= 2) {
      politeRounds -= politeRounds > 0 ? 1 : 0;
      platform.giveWay();
      return;
    }
    long before = platform.nanoTime();
    platform.giveWay();
    wasTurnTaken = platform.nanoTime() - before > TAKEN_NANOS;
    if (wasTurnTaken && progress.seemsReady() && ++suspicions >= SUSPICIONS) {
      onSharedCore();
    }
  }

  /**
   * Follows a poll that found work after a round. Without a cheap look, this is how a shared core
   * shows.
   */
  void afterWork() {
    if (crowded || politeRounds > 0 || !progress.isBlind()) {
      return;
    }
    if (turnsGiven == 0) {
      suspicions = 0;
    } else if (turnsGiven <= 2 && wasTurnTaken && ++suspicions >= SUSPICIONS) {
      onSharedCore();
    }
  }

  /**
   * The kernel may take seconds to part two threads that keep giving way to each other. If moving
   * does not help, as when all cores are busy, the suspicion soon comes back.
   */
  private void onSharedCore() {
    long now = platform.nanoTime();
    if (now - movedNanos > NANOS_A_MOVE) {
      movedNanos = now;
      suspicions = 0;
      platform.changeCore();
    } else {
      politeRounds = POLITE_ROUNDS;
    }
  }

  /** What a call that must not wait does when it finds nothing. Any thread, without the lock. */
  void afterFruitlessPoll() {
    if (crowded || platform.isVirtual(Thread.currentThread())) {
      platform.giveWay();
    }
  }
}

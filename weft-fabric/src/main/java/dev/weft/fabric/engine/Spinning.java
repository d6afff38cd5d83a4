package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;

/**
 * What the poller does between polls until it is time to sleep: first it keeps its core, and then
 * it gives way. Only the poller uses this.
 */
final class Spinning {
  /** How long to keep the core before sharing it, with the JIT compiler for one. */
  private static final long SELFISH_NANOS = 20_000;

  /** How long to keep giving way when ranks outnumber cores. That is far cheaper than a wake-up. */
  private static final long CROWDED_NANOS = 200_000;

  private static final int PAUSES_A_ROUND = 64;

  // Giving way for this long means that another thread ran, and gave the core back by itself.
  private static final long SHORTEST_TURN_NANOS = 1_000;
  private static final long LONGEST_TURN_NANOS = 200_000;

  /** How many rounds to give way at once, before looking whether the core is still shared. */
  private static final int POLITE_ROUNDS = 256;

  private final Platform platform;
  private final EngineLock lock;
  private final Progress progress;
  private final boolean crowded;
  private final long selfishNanos;
  private final long awakeNanos;
  private int politeRounds;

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
    selfishNanos = crowded ? 0 : Math.min(spinNanos, SELFISH_NANOS);
    awakeNanos = crowded ? Math.min(spinNanos, CROWDED_NANOS) : spinNanos;
  }

  /** Spins for one round without the lock. Returns false, at once, if it is time to sleep. */
  boolean round(long idleNanos) {
    if (idleNanos < selfishNanos && politeRounds == 0) {
      lock.unlock();
      for (int i = 0; i < PAUSES_A_ROUND && !progress.seemsReady(); i++) {
        platform.pause();
      }
      lock.lock();
      return true;
    }
    // A virtual thread that gave way might not run again soon, and nobody would poll meanwhile.
    if (idleNanos >= awakeNanos || Thread.currentThread().isVirtual()) {
      return false;
    }
    lock.unlock();
    giveWay();
    lock.lock();
    return true;
  }

  /**
   * On a busy machine the scheduler may put two ranks on one core although there are enough. Each
   * spin then only delays the answer, which shows as a frame that arrives during a short turn.
   */
  private void giveWay() {
    if (crowded || politeRounds > 0) {
      politeRounds = Math.max(0, politeRounds - 1);
      platform.giveWay();
      return;
    }
    long before = platform.nanoTime();
    platform.giveWay();
    long turnNanos = platform.nanoTime() - before;
    if (turnNanos > SHORTEST_TURN_NANOS
        && turnNanos < LONGEST_TURN_NANOS
        && progress.seemsReady()) {
      politeRounds = POLITE_ROUNDS;
    }
  }

  /** What a call that must not wait does when it finds nothing. Any thread, without the lock. */
  void afterFruitlessPoll() {
    if (crowded || Thread.currentThread().isVirtual()) {
      platform.giveWay();
    }
  }
}

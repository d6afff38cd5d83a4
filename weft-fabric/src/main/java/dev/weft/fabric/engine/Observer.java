package dev.weft.fabric.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hears what an engine does, for a trace. Unless a method says otherwise it is called under the
 * engine's lock, on any thread, and must be quick.
 */
public interface Observer {
  /** Hears nothing. */
  Observer NONE = new Observer() {};

  /**
   * A wait that has outlasted its spinning.
   *
   * @param operations the first few of those that are not done
   * @param count how many are not done
   * @param needsAll whether it waits for all of them, or for one
   * @param spunNanos how long it has been idle
   */
  record Sleep(List<Snapshot.Item> operations, int count, boolean needsAll, long spunNanos) {}

  /** Follows one run of a routine. */
  interface Follower {
    /** The routine starts a send or a receive. */
    void onMessage(long tag);

    void onFinish();
  }

  /** Whether to tell of a wait or a routine that begins now. */
  default boolean isListening() {
    return false;
  }

  /**
   * The calling thread is about to sleep. It has <em>not</em> got the lock.
   *
   * @return what it runs when the wait is over, again without the lock
   */
  default @Nullable Runnable onSleep(Sleep sleep) {
    return null;
  }

  /** A routine is about to have its first turn. */
  default @Nullable Follower onStart(Routine routine) {
    return null;
  }

  /** A peer's greeting has come, so the link to it works. */
  default void onContact(long peer, String route) {}

  /**
   * Nothing more will come from a peer.
   *
   * @param route nothing, if there never was a link
   */
  default void onGone(long peer, String route, Failure cause) {}
}

package dev.weft.fabric.engine;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Work of many messages that goes on while the application does something else. Whichever thread
 * makes progress gives it a turn, under the engine's lock, so it must not wait, call the engine but
 * through its port, or run the application's code.
 *
 * <p>Closing waits for every routine. It fails their operations, after which they must finish.
 */
public abstract class Routine {
  /** How a turn has ended. */
  public enum Turn {
    /** The routine goes on when one of its operations ends, or it is woken. */
    WAITING,
    /** It has more to do, and has stopped only to let others in. */
    BUSY,
    /** It has no operation under way, and may be started again. */
    FINISHED
  }

  final Operation whole = new Operation();
  @Nullable Port port;
  boolean isDue;

  /** Who observes the current run, if anyone. */
  Observer.@Nullable Follower follower;

  // One operation for each thread that awaits the next turn, and those that have served so.
  final ArrayDeque<Operation> onlookers = new ArrayDeque<>();
  final ArrayDeque<Operation> spareOnlookers = new ArrayDeque<>();

  /** Under way from the routine's start to its finish, so that it can be awaited like a message. */
  public final Operation operation() {
    return whole;
  }

  /** Does a short piece of work. There may be nothing new. No flag may ask the port to wait. */
  protected abstract Turn resume(Port port);
}

package dev.weft.mpi.report;

import dev.weft.mpi.error.CallSite;
import java.util.List;
import java.util.OptionalLong;

/**
 * A thread that waits for other ranks.
 *
 * @param serial tells it from the rank's other waits, past and present
 * @param needsAll whether it needs all of the operations, or one
 * @param operations some of those that are not done: if one is enough, a sample of each kind
 * @param count how many there are in all
 */
public record Wait(
    String thread,
    long serial,
    long millis,
    Mode mode,
    CallSite site,
    boolean needsAll,
    List<Envelope> operations,
    int count) {

  /** How it waits. */
  public enum Mode {
    /** Until an operation ends. */
    BLOCKED,

    /** Or until something else happens, such as a timeout. */
    TIMED,

    /** In a loop of calls that return at once. */
    POLLING
  }

  /** The key of the communicator in whose blocking collective it is, if it is in one. */
  public OptionalLong collective() {
    return mode != Mode.POLLING
            && !operations.isEmpty()
            && operations.getFirst().space() == Envelope.Space.COLLECTIVE
        ? OptionalLong.of(operations.getFirst().comm())
        : OptionalLong.empty();
  }

  /** Whether it is only for work that threads of the library are doing. */
  boolean isForTask() {
    return !operations.isEmpty()
        && operations.stream().allMatch(it -> it.space() == Envelope.Space.OTHER && !it.isMoving());
  }
}

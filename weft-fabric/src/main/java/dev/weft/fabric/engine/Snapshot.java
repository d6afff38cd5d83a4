package dev.weft.fabric.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of an engine at one instant.
 *
 * @param pending the operations that are under way, but for standing receives and whole routines
 * @param unexpected the oldest of the messages that wait for a receive
 * @param hasWork whether a routine is due, so that the engine will act without any frame coming
 * @param lacksBudget whether a send to this endpoint would end if there were room to buffer it
 * @param history what the application started last, oldest first
 */
public record Snapshot(
    List<Wait> waits,
    List<Item> pending,
    List<Item> unexpected,
    int unexpectedCount,
    List<Lane> lanes,
    List<Item> history,
    boolean hasWork,
    boolean lacksBudget,
    boolean isClosing) {

  /** What an item is. */
  public enum Role {
    SEND,
    RECEIVE,
    PROBE,
    ACCESS,
    /** A routine, or a part or a turn of one. */
    ROUTINE,
    /** A message that waits for its receive. */
    MESSAGE
  }

  /**
   * An operation or a message.
   *
   * @param length of the message, or of a receive's buffer
   * @param flags as they were given to {@link Engine}
   * @param isUnmatched whether only a call at the peer can take it further
   * @param routine the one that it belongs to, if any
   */
  public record Item(
      Role role,
      long peer,
      long tag,
      long ignore,
      long signature,
      long length,
      int flags,
      boolean isUnmatched,
      @Nullable Routine routine) {

    static Item of(Operation operation) {
      Role role = roleOf(operation.role);
      boolean isPosted = operation.place == Operation.POSTED;
      return new Item(
          role,
          operation.peer,
          operation.tag,
          isPosted ? operation.node.ignore() : 0,
          operation.signature,
          isPosted ? operation.buffer.length() : operation.length,
          operation.flags,
          isPosted || (role == Role.SEND && operation.ranges == 0),
          role == Role.ROUTINE ? operation.partOf : operation.routine);
    }

    static Item of(Message message, int flags) {
      return new Item(
          Role.MESSAGE,
          message.sender.id,
          message.tag,
          0,
          message.signature,
          message.length,
          flags,
          /* isUnmatched= */ true,
          null);
    }

    static Item past(int role, long peer, long tag, long detail) {
      boolean isSend = role == Operation.SEND;
      return new Item(
          roleOf(role),
          peer,
          tag,
          isSend ? 0 : detail,
          isSend ? detail : 0,
          0,
          0,
          /* isUnmatched= */ false,
          null);
    }

    private static Role roleOf(int role) {
      return switch (role) {
        case Operation.SEND -> Role.SEND;
        case Operation.RECEIVE -> Role.RECEIVE;
        case Operation.PEEK, Operation.CLAIM -> Role.PROBE;
        case Operation.ACCESS -> Role.ACCESS;
        default -> Role.ROUTINE;
      };
    }
  }

  /**
   * A thread that sleeps in a call.
   *
   * @param serial tells this wait from every other of the endpoint
   * @param endsByItself whether it can end without its operations or another thread, as by a
   *     timeout
   * @param needsAll whether it waits for all of its operations, or for one
   * @param operations those that are not done
   */
  public record Wait(
      Thread thread,
      long serial,
      long nanos,
      boolean endsByItself,
      boolean needsAll,
      List<Item> operations) {}

  /**
   * The traffic with one peer. Nothing is on its way between two endpoints if neither is busy and
   * each has consumed what the other has sent.
   *
   * @param isBusy whether this side has frames to send or data to fetch
   * @param credit how many bytes may be sent eagerly
   * @param end why no new message will come from the peer, if so
   */
  public record Lane(
      long peer,
      String route,
      long framesSent,
      long framesConsumed,
      boolean isBusy,
      long credit,
      Failure.@Nullable Kind end) {}
}

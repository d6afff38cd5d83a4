package dev.weft.mpi.report;

/**
 * An operation, or a message that waits for one.
 *
 * @param comm the key of its communicator, or {@link #UNKNOWN}
 * @param peer the other side, or {@link #ANY}
 * @param tag or {@link #ANY}
 * @param signature of a send, a message or a collective request, and otherwise 0
 * @param bytes of the message, or of a receive's buffer
 * @param isMoving whether it may end without a call at any rank
 */
public record Envelope(
    Role role,
    Space space,
    long comm,
    long peer,
    int tag,
    long signature,
    long bytes,
    boolean isMoving) {

  public static final int ANY = -1;
  public static final long UNKNOWN = 0;

  /** What it does. */
  public enum Role {
    SEND,
    SYNCHRONOUS_SEND,
    RECEIVE,
    PROBE,

    /** Has arrived, and waits for a receive. */
    MESSAGE,

    /** Stands for a whole request, or for a window's accesses. */
    WORK
  }

  /** What it is a part of. */
  public enum Space {
    POINT_TO_POINT,

    /** The blocking collective that its rank is in. */
    COLLECTIVE,

    /** A collective that gave a request. */
    REQUEST,

    /** A collective among some of the members. */
    SIDE,

    /** A window's accesses and locks. */
    ACCESS,

    /** A window's post, start, complete and wait. */
    HANDSHAKE,
    /** An agree or a shrink of survivors, or their last barrier. */
    AGREEMENT,
    FILE,
    /** Between the manager of a task pool and a worker. */
    TASK,
    OTHER
  }

  public boolean isSend() {
    return role == Role.SEND || role == Role.SYNCHRONOUS_SEND;
  }

  /** Whether it is a receive or a probe. */
  public boolean looks() {
    return role == Role.RECEIVE || role == Role.PROBE;
  }

  public boolean isPointToPoint() {
    return space == Space.POINT_TO_POINT;
  }
}

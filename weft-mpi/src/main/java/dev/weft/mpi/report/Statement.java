package dev.weft.mpi.report;

import dev.weft.mpi.core.Members;
import dev.weft.mpi.core.Signature;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a rank says of itself at one instant.
 *
 * @param job the number of its job, counted from 1
 * @param mayBeStuck whether, as far as the library sees, only a message can make it go on
 * @param survives whether any member of a communicator may revoke it
 * @param lacksBudget whether a send to it would end if it had room to buffer the message
 * @param frames how many it has sent and consumed
 * @param quietMillis for how long none has moved, at least
 * @param background what its collective requests and windows wait for
 */
public record Statement(
    long peer,
    int job,
    int jobSize,
    long pid,
    boolean isClosing,
    boolean mayBeStuck,
    boolean survives,
    boolean lacksBudget,
    long frames,
    long quietMillis,
    List<Wait> waits,
    List<Envelope> background,
    List<Lane> lanes,
    List<Comm> comms,
    List<Lock> locks,
    Threads threads,
    Details details) {

  /** How much a statement tells. */
  public enum Depth {
    /** Enough to suspect a deadlock. It has no source lines, threads or details. */
    BRIEF,

    /** Enough to prove and to explain one. */
    PROOF,

    /** With the stack of every thread of the application. */
    FULL
  }

  /**
   * The traffic with one peer.
   *
   * @param route such as "tcp to 10.0.0.2:4000"
   * @param isBusy whether this side has frames to send or data to fetch
   * @param credit how many bytes it may send without waiting for a receive
   */
  public record Lane(
      long peer, String route, long sent, long consumed, boolean isBusy, long credit, End end) {}

  /** Whether a peer is known to have gone. */
  public enum End {
    NONE,
    CLOSED,

    LOST
  }

  /**
   * A communicator, and how far this rank has come in its collectives.
   *
   * @param key the same at every member
   * @param runs its members: see {@link Members#toRuns}
   * @param lowSize how many of them form an intercommunicator's low group, or 0
   * @param isInternal whether it is that of a window or a file
   * @param entered how many blocking collectives this rank has entered
   * @param last the {@link Signature} of the last of them
   * @param agreements how many it has entered, in a job that survives
   */
  public record Comm(
      long key,
      String name,
      List<Long> runs,
      int lowSize,
      boolean isInternal,
      int entered,
      long last,
      int agreements) {}

  /** The lock on this rank's memory in a window, for which some peers wait. */
  public record Lock(long comm, boolean isExclusive, List<Long> holders, List<Long> waiting) {}

  /**
   * The application's threads, other than those that wait in the library.
   *
   * @param fingerprint changes whenever one of them runs
   * @param stacks all threads in a full statement, and otherwise those that could still act
   */
  public record Threads(Stir stir, long fingerprint, List<Stack> stacks) {
    public static final Threads UNCOUNTED = new Threads(Stir.UNKNOWN, 0, List.of());
  }

  /** Whether such threads could make a call. */
  public enum Stir {
    UNKNOWN,

    /** One of them runs, or will. */
    ACTIVE,

    /** None seems to, which a second look must confirm. */
    RESTING,

    /** There are none, or none has run since the last look, and none can wake by itself. */
    STILL,

    /** There are some, but the program has promised to call from one thread only. */
    DISREGARDED
  }

  /**
   * What helps to explain, and proves nothing. The lists are cut short.
   *
   * @param pending its sends and receives that are under way
   * @param unexpected messages that have arrived and have no receive, oldest first
   * @param history what it started last, oldest first
   * @param lastError the last one that a call has thrown, or nothing
   */
  public record Details(
      List<Envelope> pending,
      int pendingCount,
      List<Envelope> unexpected,
      int unexpectedCount,
      List<Envelope> history,
      String lastError) {
    public static final Details NONE = new Details(List.of(), 0, List.of(), 0, List.of(), "");
  }

  /** Whether no thread has begun or ended a wait between two statements of a rank. */
  public boolean hasSameWaitsAs(Statement other) {
    return serials().equals(other.serials());
  }

  private Set<Long> serials() {
    return waits.stream().map(Wait::serial).collect(Collectors.toSet());
  }

  public Optional<Comm> comm(long key) {
    for (Comm comm : comms) {
      if (comm.key == key) {
        return Optional.of(comm);
      }
    }
    return Optional.empty();
  }
}

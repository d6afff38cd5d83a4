package dev.weft.mpi.core;

import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A communicator: its members, and the ids that keep its messages apart from all others. Each
 * receiver chose its own id, so a sender uses its destination's. A fabric tag is:
 *
 * <pre>
 *  63         33       32       31                                 0
 * +-------------+------------+--------------------------------------+
 * | context id  | collective | user's tag, or number of collective  |
 * +-------------+------------+--------------------------------------+
 * </pre>
 */
public final class Context {
  public static final int ANY_SOURCE = -1;
  public static final int ANY_TAG = -1;
  public static final int NO_RANK = -2;

  private static final long COLLECTIVE_BIT = 1L << 32;
  private static final long TAG_BITS = 0xFFFF_FFFFL;

  final LocalRank local;
  final Members members;

  /** Set while a thread is in a collective. It also guards {@link #collectives}. */
  private final AtomicBoolean inCollective = new AtomicBoolean();

  private int collectives;

  private final int rank;

  /** Each member's id, or just one if they are all the same. */
  private final int[] ids;

  private final String name;
  private volatile boolean freed;

  Context(LocalRank local, String name, Members members, int rank, int[] ids) {
    this.local = local;
    this.name = name;
    this.members = members;
    this.rank = rank;
    this.ids = ids;
  }

  public LocalRank local() {
    return local;
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return members.size();
  }

  public String name() {
    return name;
  }

  /** Starts a call on this communicator. */
  public Call begin() {
    local.checkOpen();
    if (freed) {
      throw local.errors.of(
          ErrorClass.COMMUNICATOR, "uses the communicator '" + name + "', which has been closed");
    }
    return local.call();
  }

  @SuppressWarnings("ReferenceEquality")
  public boolean isPredefined() {
    return this == local.world() || this == local.self();
  }

  /** Refuses later calls. Operations that are under way go on. */
  public void free() {
    freed = true;
  }

  /** Starts the next collective. */
  void enterCollective() {
    if (!inCollective.compareAndSet(false, true)) {
      throw local.errors.of(
          ErrorClass.COMMUNICATOR,
          "was called while another thread is in a collective on "
              + name
              + ": give each thread its own dup");
    }
    collectives++;
  }

  void leaveCollective() {
    inCollective.setRelease(false);
  }

  long peer(int rank) {
    return rank == ANY_SOURCE ? PeerId.ANY : members.peer(rank);
  }

  /** The fabric tag of a user's message to a member. */
  long tagAt(int receiver, int tag) {
    return (long) ids[ids.length == 1 ? 0 : receiver] << 33 | (tag & TAG_BITS);
  }

  /** The fabric tag of the current collective's messages to a member. */
  long collectiveTagAt(int receiver) {
    return tagAt(receiver, collectives) | COLLECTIVE_BIT;
  }

  static long ignoreMask(int tag) {
    return tag == ANY_TAG ? TAG_BITS : 0;
  }

  void checkDestination(int destination, int tag) {
    if (destination != NO_RANK && !isMember(destination)) {
      throw outside(ErrorClass.RANK, "destination", destination);
    }
    if (tag < 0) {
      throw badTag(tag, "");
    }
  }

  void checkSource(int source, int tag) {
    if (source != NO_RANK && source != ANY_SOURCE && !isMember(source)) {
      throw outside(ErrorClass.RANK, "source", source);
    }
    if (tag < 0 && tag != ANY_TAG) {
      throw badTag(tag, ", or ANY_TAG");
    }
  }

  /** Checks a root, and returns whether it is this rank. */
  public boolean isRoot(int root) {
    if (!isMember(root)) {
      throw outside(ErrorClass.ROOT, "root", root);
    }
    return root == rank;
  }

  private boolean isMember(int rank) {
    return rank >= 0 && rank < members.size();
  }

  private MpiException outside(ErrorClass errorClass, String role, int given) {
    String ranks = size() == 1 ? "only rank 0" : "ranks 0 to " + (size() - 1);
    return local.errors.of(
        errorClass, "was given " + role + " " + given + ", but " + name + " has " + ranks);
  }

  private MpiException badTag(int tag, String orElse) {
    return local.errors.of(
        ErrorClass.TAG,
        "was given tag " + tag + ", but a tag is from 0 to " + Integer.MAX_VALUE + orElse);
  }

  /** Such as "rank 1", or "rank 1 of split of world". */
  @SuppressWarnings("ReferenceEquality")
  String describe(int member) {
    return "rank " + member + (this == local.world() ? "" : " of '" + name + "'");
  }
}

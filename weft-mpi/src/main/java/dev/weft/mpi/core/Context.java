package dev.weft.mpi.core;

import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.schedule.Plans;
import dev.weft.mpi.survive.Letter;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A communicator: its members, and the ids that keep its messages apart from all others. Each
 * receiver chose its own id, so a sender uses its destination's: see {@link Tags}.
 *
 * <p>The members of an intercommunicator are its low group and then its high group. A <em>rank</em>
 * counts within a group, and a <em>member</em> among them all.
 */
public final class Context {
  public static final int ANY_SOURCE = -1;
  public static final int ANY_TAG = -1;
  public static final int NO_RANK = -2;
  public static final int ROOT = Plans.ROOT;

  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  final LocalRank local;
  final Roster roster;
  final Plans plans;

  private final Members members;
  private final int[] ids;
  private final int self;
  private final int first;
  private final int size;
  private final int remoteFirst;
  private final int remoteSize;
  private final @Nullable Topology topology;
  private final Attributes attributes = new Attributes();

  /** Set while a thread is in a collective. It also guards the two counts. */
  private final AtomicBoolean inCollective = new AtomicBoolean();

  private int blockingCollectives;
  private int collectiveRequests;
  private long lastCollective;
  private long blockingTag = Tags.BLOCKING;
  private volatile String name;

  /** What the library made it for, if it is not the user's. */
  private volatile @Nullable Kind purpose;

  private volatile @Nullable Undertaking server;

  private volatile boolean freed;

  /** The request that is still filling in the ids, if there is one. */
  private volatile @Nullable Transfer birth;

  /** Null unless the job survives deaths, and until the ids are known. */
  private volatile @Nullable Health health;

  Context(LocalRank local, String name, Roster roster, @Nullable Topology topology) {
    this.local = local;
    this.name = name;
    this.roster = roster;
    this.topology = topology;
    members = roster.members;
    ids = roster.ids;
    self = members.rankOf(local.id);
    int all = members.size();
    int low = roster.lowSize;
    first = self < low ? 0 : low;
    size = self < low ? low : all - low;
    remoteFirst = self < low ? low : 0;
    remoteSize = isInter() ? all - size : size;
    plans = isInter() ? Plans.between(low, all, self) : local.plansFor(members, self);
  }

  public LocalRank local() {
    return local;
  }

  public int rank() {
    return self - first;
  }

  public int size() {
    return size;
  }

  /** How many ranks can be sent to: the other group's, or else this one's. */
  public int remoteSize() {
    return remoteSize;
  }

  public boolean isInter() {
    return roster.lowSize > 0;
  }

  public Members group() {
    return members.slice(first, size);
  }

  public Members remoteGroup() {
    return members.slice(remoteFirst, remoteSize);
  }

  /** Both groups of an intercommunicator, the low one first. */
  public Members members() {
    return members;
  }

  /** How many of the members form an intercommunicator's low group, or 0. */
  public int lowSize() {
    return roster.lowSize;
  }

  /** A number that stands for this communicator at all of its members. */
  public long key() {
    return members.peer(0) * GOLDEN + ids[0] + 1;
  }

  /** Whether a message to this peer with this fabric tag is one of this communicator. */
  public boolean owns(long peer, long fabricTag) {
    int member = members.rankOf(peer);
    return member >= 0 && roster.id(member) == Tags.contextId(fabricTag);
  }

  public @Nullable Kind purpose() {
    return purpose;
  }

  /** Marks it as that of a window or a file. */
  public Context serving(Kind purpose) {
    this.purpose = purpose;
    return this;
  }

  /** The routine that serves its window, if it is that of one. */
  public @Nullable Undertaking server() {
    return server;
  }

  public void serveWith(Undertaking server) {
    this.server = server;
  }

  public boolean isFreed() {
    return freed;
  }

  public @Nullable Topology topology() {
    return topology;
  }

  public Attributes attributes() {
    return attributes;
  }

  public String name() {
    return name;
  }

  public void rename(String name) {
    this.name = name;
    Health watched = health;
    if (watched != null) {
      watched.name = name;
    }
  }

  /** Lets deaths and a revocation reach it, if the job survives. */
  synchronized void watchHealth() {
    if (health == null) {
      watchHealth(new Letter.Subject(members.peer(0), ids[0], 0), 0);
    }
  }

  private void watchHealth(Letter.Subject subject, long sideTag) {
    if (local.survival != null) {
      Health watched = new Health(name, roster, self, subject, sideTag);
      local.survival.admit(watched);
      health = watched;
    }
  }

  /** How many agreements of survivors this rank has entered. Needs the engine's lock. */
  public int agreements() {
    Health watched = health;
    return watched == null ? 0 : (int) (watched.agreements & Tags.TAG_BITS);
  }

  /** Whether no death and no revocation is known to have touched it. */
  boolean isSound() {
    Health watched = health;
    return watched == null || Objects.requireNonNull(local.survival).look(watched::isSound);
  }

  Health health() {
    return Objects.requireNonNull(health);
  }

  /** Starts a blocking call on this communicator. */
  public Call begin() {
    checkUsable();
    return local.call();
  }

  /** Starts a collective that gives a request, which keeps the call. */
  public Call beginRequest(boolean persistent) {
    checkUsable();
    return new Call(local.errors, persistent ? Call.Mode.PERSISTENT : Call.Mode.REQUEST);
  }

  public void checkUsable() {
    local.checkOpen();
    if (freed || birth != null) {
      checkState();
    }
  }

  private void checkState() {
    Transfer pending = birth;
    if (freed || (pending != null && !pending.isDone())) {
      throw local.errors.of(
          ErrorClass.COMMUNICATOR,
          "uses the communicator '"
              + name
              + (freed
                  ? "', which has been closed"
                  : "' before the request that makes it is complete"));
    }
    if (pending != null) {
      pending.status(Transfer.NOTHING);
      watchHealth();
      birth = null;
    }
  }

  void awaitsBirth(Transfer transfer) {
    birth = transfer;
  }

  @SuppressWarnings("ReferenceEquality")
  public boolean isPredefined() {
    return this == local.world() || this == local.self();
  }

  /** Refuses later calls. Operations that are under way go on. */
  public void free() {
    freed = true;
  }

  /**
   * Some of the members, for blocking collectives that the others take no part in. Those with
   * different tags do not meet, and none meets the user's messages.
   */
  Context aside(Members some, int tag) {
    int[] theirIds = new int[some.size()];
    Arrays.setAll(theirIds, i -> roster.id(members.rankOf(some.peer(i))));
    Context side = new Context(local, name, new Roster(some, theirIds, 0), null);
    side.blockingTag = Tags.SIDE | tag;
    if (health != null && some.peers().allMatch(peer -> members.rankOf(peer) >= 0)) {
      // What a death has left over, or calls off, must not meet the survivors' next try.
      side.blockingTag ^= some.peers().reduce(0, (hash, peer) -> (hash + peer + 1) * GOLDEN) >>> 33;
      side.watchHealth(health().subject, side.blockingTag);
    }
    return side;
  }

  /**
   * Starts the next blocking collective, and returns its signature with its number. They all have
   * one tag, so a message that one of them has left over is seen by the next, and does not lie
   * unnoticed.
   */
  long enterCollective(long signature) {
    lockCollectives();
    lastCollective = Signature.numbered(signature, blockingCollectives++);
    local.tracing.onEnter(this, lastCollective);
    return lastCollective;
  }

  void leaveCollective() {
    local.tracing.onLeave(this);
    unlockCollectives();
  }

  /** How far this rank has come. It is exact while the rank's threads are waiting. */
  public Standing standing() {
    return new Standing(blockingCollectives, lastCollective, collectiveRequests);
  }

  /**
   * A rank's progress through the collectives of a communicator.
   *
   * @param entered how many blocking ones it has entered
   * @param last the {@link Signature} of the last of them
   * @param requests how many it has made that give a request
   */
  public record Standing(int entered, long last, int requests) {}

  long blockingTag() {
    return blockingTag;
  }

  /** A tag for the next collective that gives a request. */
  long nextRequestTag(boolean persistent) {
    lockCollectives();
    int number = collectiveRequests++ & (Tags.PERSISTENT - 1);
    unlockCollectives();
    return Tags.REQUESTS | (persistent ? Tags.PERSISTENT : 0) | number;
  }

  void unlockCollectives() {
    inCollective.setRelease(false);
  }

  void lockCollectives() {
    if (!inCollective.compareAndSet(false, true)) {
      throw local.errors.of(
          ErrorClass.COMMUNICATOR,
          "was called while another thread is in a collective on "
              + name
              + ": give each thread its own dup");
    }
  }

  /** The peer of a rank that can be sent to, or of {@link #ANY_SOURCE}. */
  public long peer(int rank) {
    return rank == ANY_SOURCE ? PeerId.ANY : members.peer(remoteFirst + rank);
  }

  /** The rank of a peer that has sent a message. */
  public int rankOf(long peer) {
    return members.rankOf(peer) - remoteFirst;
  }

  /** The fabric tag of a message to a rank. */
  public long tagAt(int receiver, int tag) {
    return tagAtMember(remoteFirst + receiver, tag);
  }

  /** The fabric tag of a message to this rank, to go with {@link #ignoreMask}. */
  public long ownTag(int tag) {
    return tagAtMember(self, tag & Tags.TAG_BITS);
  }

  public static long ignoreMask(int tag) {
    return tag == ANY_TAG ? Tags.TAG_BITS : 0;
  }

  int self() {
    return self;
  }

  long peerOfMember(int member) {
    return members.peer(member);
  }

  long tagAtMember(int member, long spaceAndTag) {
    return Tags.of(ids[ids.length == 1 ? 0 : member], spaceAndTag);
  }

  void checkDestination(int destination, int tag) {
    if (destination != NO_RANK) {
      checkRank(destination, "destination");
    }
    checkTag(tag);
  }

  void checkTag(int tag) {
    if (tag < 0) {
      throw badTag(tag, "");
    }
  }

  void checkSource(int source, int tag) {
    if (source != NO_RANK && source != ANY_SOURCE) {
      checkRank(source, "source");
    }
    if (tag < 0 && tag != ANY_TAG) {
      throw badTag(tag, ", or ANY_TAG");
    }
  }

  /** Refuses a rank that cannot be sent to. The role is what the call takes it for. */
  public void checkRank(int rank, String role) {
    if (!isRank(rank)) {
      throw outside(ErrorClass.RANK, role, rank);
    }
  }

  /** Checks a root, and returns whether it is this rank. */
  public boolean isRoot(int root) {
    if (!isRank(root) && !(isInter() && (root == ROOT || root == NO_RANK))) {
      throw outside(ErrorClass.ROOT, "root", root);
    }
    return root == (isInter() ? ROOT : self);
  }

  /** Checks a root, and returns whether this rank has a block for it or from it. */
  public boolean hasBlock(int root) {
    isRoot(root);
    return root >= 0;
  }

  /** Refuses the call unless this is, or is not, an intercommunicator. */
  public void checkInter(boolean wanted) {
    checkUsable();
    if (isInter() != wanted) {
      throw local.errors.of(
          ErrorClass.COMMUNICATOR,
          "needs "
              + (wanted ? "an intercommunicator" : "a communicator of one group")
              + ", but '"
              + name
              + "' is not one");
    }
  }

  private boolean isRank(int rank) {
    return rank >= 0 && rank < remoteSize;
  }

  private MpiException outside(ErrorClass errorClass, String role, int given) {
    String ranks = remoteSize == 1 ? "only rank 0" : "ranks 0 to " + (remoteSize - 1);
    return local.errors.of(
        errorClass,
        "was given "
            + role
            + " "
            + given
            + ", but "
            + (isInter() ? "the remote group of " : "")
            + name
            + " has "
            + ranks);
  }

  private MpiException badTag(int tag, String orElse) {
    return local.errors.of(
        ErrorClass.TAG,
        "was given tag " + tag + ", but a tag is from 0 to " + Integer.MAX_VALUE + orElse);
  }

  /** Such as "rank 1", or "rank 1 of 'split 0 of world'". */
  public String describe(int rank) {
    return describeMember(remoteFirst + rank);
  }

  @SuppressWarnings("ReferenceEquality")
  String describeMember(int member) {
    boolean isLocal = member >= first && member < first + size;
    return (isLocal ? "rank " + (member - first) : "remote rank " + (member - remoteFirst))
        + (this == local.world() ? "" : " of '" + name + "'");
  }
}

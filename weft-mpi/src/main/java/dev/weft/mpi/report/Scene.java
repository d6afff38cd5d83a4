package dev.weft.mpi.report;

import dev.weft.mpi.core.Members;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The statements of some ranks, and who waits for whom according to them. */
public final class Scene {
  /** Why a rank has made no statement. */
  public static final String CLOSED = "session closed";

  public static final String SILENT = "no answer: stopped, or in a long pause";

  private final NavigableMap<Long, Statement> statements = new TreeMap<>();
  private final NavigableMap<Long, String> absent;
  private final Map<Long, Statement.Comm> comms = new HashMap<>();
  private final Map<Long, Members> members = new HashMap<>();
  private final Map<Long, Map<Long, Statement.Lane>> lanes = new HashMap<>();
  private final Map<List<Long>, List<Long>> missing = new HashMap<>();

  /**
   * Sets the scene.
   *
   * @param absent for ranks without a statement, words that suit one rank or several
   */
  public Scene(Collection<Statement> all, Map<Long, String> absent) {
    this.absent = new TreeMap<>(absent);
    for (Statement statement : all) {
      statements.put(statement.peer(), statement);
      Map<Long, Statement.Lane> own = new HashMap<>();
      for (Statement.Lane lane : statement.lanes()) {
        own.put(lane.peer(), lane);
      }
      lanes.put(statement.peer(), own);
      for (Statement.Comm comm : statement.comms()) {
        comms.putIfAbsent(comm.key(), comm);
      }
    }
  }

  /** In the order of their ranks. */
  public Collection<Statement> statements() {
    return statements.values();
  }

  public @Nullable Statement of(long peer) {
    return statements.get(peer);
  }

  public boolean isWaiting(long peer) {
    Statement rank = of(peer);
    return rank != null && !rank.waits().isEmpty();
  }

  public NavigableMap<Long, String> absent() {
    return Collections.unmodifiableNavigableMap(absent);
  }

  /** What one rank says of its traffic with another, which is none if it says nothing. */
  Statement.Lane lane(long peer, long other) {
    Statement.Lane lane = lanes.getOrDefault(peer, Map.of()).get(other);
    return lane != null
        ? lane
        : new Statement.Lane(other, "", 0, 0, /* isBusy= */ false, 0, Statement.End.NONE);
  }

  public Members members(long comm) {
    Members known = members.get(comm);
    if (known == null) {
      Statement.Comm described = comms.get(comm);
      known = described == null ? Members.EMPTY : Members.ofRuns(described.runs());
      members.put(comm, known);
    }
    return known;
  }

  /** The members from which a rank can receive, itself included unless there are two groups. */
  public List<Long> senders(long peer, long comm) {
    Members all = members(comm);
    int low = lowSize(comm);
    boolean isLow = all.rankOf(peer) < low;
    List<Long> senders = new ArrayList<>();
    for (int member = isLow ? low : 0; member < (isLow || low == 0 ? all.size() : low); member++) {
      senders.add(all.peer(member));
    }
    return senders;
  }

  /** A member's rank within its group. */
  int rankIn(long comm, long peer) {
    return members(comm).rankInGroup(peer, lowSize(comm));
  }

  private int lowSize(long comm) {
    Statement.Comm described = comms.get(comm);
    return described == null ? 0 : described.lowSize();
  }

  /** The members that say that they have not yet entered the collective that a rank is in. */
  List<Long> missingFrom(Statement.Comm collective) {
    List<Long> key = List.of(collective.key(), (long) collective.entered());
    List<Long> behind = missing.get(key);
    if (behind == null) {
      behind = new ArrayList<>();
      Members all = members(collective.key());
      for (int member = 0; member < all.size(); member++) {
        Statement theirs = of(all.peer(member));
        Statement.Comm same = theirs == null ? null : theirs.comm(collective.key()).orElse(null);
        if (same != null && same.entered() - collective.entered() < 0) {
          behind.add(all.peer(member));
        }
      }
      missing.put(key, behind);
    }
    return behind;
  }

  /** The blocking collective that a wait is in. */
  static Optional<Statement.Comm> collectiveOf(Statement rank, Wait wait) {
    OptionalLong key = wait.collective();
    return key.isPresent() ? rank.comm(key.getAsLong()) : Optional.empty();
  }

  /** The lock for which a rank is in line, if that is what holds up one of its accesses. */
  Statement.@Nullable Lock lockAwaited(long peer, Envelope access) {
    Statement target = access.space() == Envelope.Space.ACCESS ? of(access.peer()) : null;
    for (Statement.Lock lock : target == null ? List.<Statement.Lock>of() : target.locks()) {
      if (lock.comm() == access.comm() && lock.waiting().contains(peer)) {
        return lock;
      }
    }
    return null;
  }

  /** The operation itself, or if it stands for work, the messages for which that work waits. */
  static List<Envelope> partsOf(Statement rank, Envelope operation) {
    if (operation.role() != Envelope.Role.WORK) {
      return List.of(operation);
    }
    return rank.background().stream()
        .filter(part -> part.comm() == operation.comm() && part.space() == operation.space())
        .filter(
            part -> operation.space() != Envelope.Space.REQUEST || part.tag() == operation.tag())
        .toList();
  }

  /** The ranks whose calls a wait needs, or one of which would do. */
  public NavigableSet<Long> awaited(Statement rank, Wait wait) {
    NavigableSet<Long> peers = new TreeSet<>();
    collectiveOf(rank, wait).ifPresent(collective -> peers.addAll(missingFrom(collective)));
    if (peers.isEmpty()) {
      wait.operations().forEach(operation -> peers.addAll(awaited(rank, operation)));
    }
    return peers;
  }

  NavigableSet<Long> awaited(Statement rank, Envelope operation) {
    NavigableSet<Long> peers = new TreeSet<>();
    if (operation.space() == Envelope.Space.AGREEMENT) {
      members(operation.comm())
          .peers()
          .filter(peer -> isYetToVote(peer, operation))
          .forEach(peers::add);
    }
    for (Envelope part : partsOf(rank, operation)) {
      Statement.Lock lock = lockAwaited(rank.peer(), part);
      if (lock != null) {
        peers.addAll(lock.holders());
      } else if (part.peer() != Envelope.ANY) {
        peers.add(part.peer());
      } else {
        senders(rank.peer(), part.comm()).stream()
            .filter(peer -> peer != rank.peer())
            .forEach(peers::add);
      }
    }
    return peers;
  }

  private boolean isYetToVote(long peer, Envelope agreement) {
    Statement rank = of(peer);
    return rank == null
        ? SILENT.equals(absent.get(peer))
        : rank.comm(agreement.comm()).filter(it -> it.agreements() < agreement.tag()).isPresent();
  }

  /** The same for all of a rank's waits. */
  public NavigableSet<Long> awaited(Statement rank) {
    NavigableSet<Long> peers = new TreeSet<>();
    rank.waits().forEach(wait -> peers.addAll(awaited(rank, wait)));
    return peers;
  }

  /** These ranks, those that they wait for, and so on. */
  public NavigableSet<Long> downstream(Collection<Long> peers) {
    NavigableSet<Long> reached = new TreeSet<>(peers);
    for (ArrayDeque<Long> next = new ArrayDeque<>(peers); !next.isEmpty(); ) {
      Statement rank = of(next.removeFirst());
      for (long peer : rank == null ? Set.<Long>of() : awaited(rank)) {
        if (reached.add(peer)) {
          next.addLast(peer);
        }
      }
    }
    return reached;
  }
}

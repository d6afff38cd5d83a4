package dev.weft.mpi.core;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The lines of this rank's recent collectives, as far as {@link Pace} has let them be taken. */
final class Journal {
  private static final int MOST_ENTRIES = 1024;

  /** Communicators whose ids differ by a multiple of this share a seat. */
  private static final int SEATS = 64;

  /**
   * It keeps the communicator while there is room, so that a message left on one that was dropped
   * can be explained.
   */
  private record Entry(SoftReference<Context> context, Sighting sighting) {}

  private final boolean takesAll;
  private final Contexts contexts;
  private final Pace pace;

  /** The thread that was last in a collective of each communicator. */
  private final @Nullable Presence[] seats = new Presence[SEATS];

  /** The keys of the communicators on which a collective is known to have failed. */
  private final Set<Long> troubled = ConcurrentHashMap.newKeySet();

  // Guarded by this, and oldest first.
  private final ArrayDeque<Entry> entries = new ArrayDeque<>();
  private final SequencedMap<Sighting.Id, Sighting> sends = new LinkedHashMap<>();

  Journal(LocalRank local, boolean takesAll) {
    this.takesAll = takesAll;
    contexts = local.contexts();
    pace = new Pace(local.platform());
  }

  /** Follows {@link Context#enterCollective}. */
  @SuppressWarnings("ReferenceEquality")
  void enter(Presence presence, Context context, long signature, long length) {
    if (!covers(context)) {
      return;
    }
    int id = idOf(context);
    if (seats[id % SEATS] != presence) {
      seats[id % SEATS] = presence;
    }
    presence.enter(id, signature, length);
    if (isWorthAStack(id, signature, length)) {
      add(context, current(context), signature, length);
    }
  }

  void leave(Presence presence) {
    presence.leave();
    pace.rest();
  }

  /** The current call is about to throw. Others may ask for its line once it has. */
  void fail(Presence presence, Context context, long signature) {
    if (covers(context)) {
      markTroubled(context.key());
      if (recorded(current(context)) == null) {
        add(context, current(context), signature, presence.length());
      }
    }
  }

  /** The current call has made a collective request with this tag. */
  void request(Context context, long tag, long signature, long length) {
    if (isWorthAStack(~idOf(context), signature, length)) {
      add(context, ofRequest(context, tag), signature, length);
    }
  }

  /** The current call sends a message. It always takes a stack. */
  synchronized void send(long peer, long fabricTag) {
    Sighting.Id id = Sighting.Id.ofSend(peer, fabricTag);
    sends.putLast(id, new Sighting(id, 0, 0, Origin.here()));
    if (sends.size() > MOST_ENTRIES) {
      sends.pollFirstEntry();
    }
  }

  /** The collectives of a few members aside are numbered anew each time, so none can be named. */
  static boolean covers(Context context) {
    return context.blockingTag() == Tags.BLOCKING;
  }

  /** The blocking collective that this rank has entered last. */
  static Sighting.Id current(Context context) {
    return new Sighting.Id(
        Sighting.Series.BLOCKING, context.key(), context.standing().entered() - 1);
  }

  static Sighting.Id ofRequest(Context context, long tag) {
    return new Sighting.Id(Sighting.Series.REQUEST, context.key(), Tags.requestNumber(tag));
  }

  static boolean isOfPersistent(long tag) {
    return (tag & Tags.PERSISTENT) != 0;
  }

  void markTroubled(long key) {
    troubled.add(key);
  }

  /** Whether some rank has been told already that the communicator's collectives went wrong. */
  boolean isTroubled(Context context) {
    return troubled.contains(context.key());
  }

  /** Whether a thread is in one of the communicator's blocking collectives. */
  boolean isBusy(Context context) {
    Presence presence = seats[idOf(context) % SEATS];
    return presence != null && presence.isIn(idOf(context), current(context).number());
  }

  /** As {@link Sighting#best}, among the calls that are recorded or under way. */
  @Nullable Sighting lookUp(Sighting.Id id, @Nullable Long signature) {
    Sighting recorded = recorded(id);
    Sighting exact = recorded != null ? recorded : live(id);
    // Again, since a call that has failed meanwhile has recorded itself.
    return exact != null ? exact : find(id, signature);
  }

  private @Nullable Sighting recorded(Sighting.Id id) {
    return find(id, null);
  }

  /** The last recorded collectives, oldest first. */
  synchronized List<Sighting> last(int most) {
    return entries.stream().skip(Math.max(0, entries.size() - most)).map(Entry::sighting).toList();
  }

  private synchronized @Nullable Sighting find(Sighting.Id id, @Nullable Long signature) {
    return id.series() == Sighting.Series.SEND
        ? sends.get(id)
        : Sighting.best(last(MOST_ENTRIES), id, signature);
  }

  private @Nullable Sighting live(Sighting.Id id) {
    for (Context context : contexts.all()) {
      int contextId = idOf(context);
      Presence presence = seats[contextId % SEATS];
      if (presence != null
          && presence.isIn(contextId, id.number())
          && current(context).equals(id)) {
        Sighting sighting =
            new Sighting(
                id, context.standing().last(), presence.length(), Origin.of(presence.site()));
        return presence.isIn(contextId, id.number()) && current(context).equals(id)
            ? sighting
            : null;
      }
    }
    return null;
  }

  private boolean isWorthAStack(int contextId, long signature, long length) {
    return takesAll || pace.admits(Signature.numberedAnew(signature, contextId), length);
  }

  private synchronized void add(Context context, Sighting.Id id, long signature, long length) {
    if (entries.size() == MOST_ENTRIES) {
      entries.removeFirst();
    }
    entries.addLast(
        new Entry(
            new SoftReference<>(context), new Sighting(id, signature, length, Origin.here())));
  }

  private static int idOf(Context context) {
    return context.roster.id(context.self());
  }
}

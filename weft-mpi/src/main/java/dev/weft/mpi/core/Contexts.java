package dev.weft.mpi.core;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The communicators of a rank by their ids here, so that a fabric tag can be put into words. */
public final class Contexts {
  private final Map<Integer, Entry> byId = new ConcurrentHashMap<>();
  private final ReferenceQueue<Context> collected = new ReferenceQueue<>();

  /** Weak, because programs drop communicators without closing them. */
  private static final class Entry extends WeakReference<Context> {
    final int id;

    Entry(int id, Context context, ReferenceQueue<Context> queue) {
      super(context, queue);
      this.id = id;
    }
  }

  /** Adds a communicator, and returns it. */
  Context add(int id, Context context) {
    while (collected.poll() instanceof Entry entry) {
      byId.remove(entry.id);
    }
    byId.put(id, new Entry(id, context, collected));
    return context;
  }

  Context add(Context context) {
    return add(context.roster.id(context.self()), context);
  }

  /** The communicator of a message to this rank. */
  public @Nullable Context ofArrival(long fabricTag) {
    Entry entry = byId.get(Tags.contextId(fabricTag));
    return entry == null ? null : entry.get();
  }

  /**
   * The communicator of a message to a peer. It bears the id that the peer chose, often the same.
   */
  public @Nullable Context ofSend(long peer, long fabricTag) {
    Context likely = ofArrival(fabricTag);
    if (likely != null && likely.owns(peer, fabricTag)) {
      return likely;
    }
    for (Entry entry : byId.values()) {
      Context context = entry.get();
      if (context != null && context.owns(peer, fabricTag)) {
        return context;
      }
    }
    return null;
  }

  /** All of them, closed ones included, oldest first. */
  public List<Context> all() {
    List<Context> all = new ArrayList<>();
    for (Entry entry : new TreeMap<>(byId).values()) {
      Context context = entry.get();
      if (context != null) {
        all.add(context);
      }
    }
    return all;
  }
}

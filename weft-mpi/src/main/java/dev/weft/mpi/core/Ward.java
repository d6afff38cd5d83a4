package dev.weft.mpi.core;

import dev.weft.fabric.engine.Embargo;
import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.survive.Letter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings the news of deaths and revocations to this rank's communicators, and tells the engine
 * which messages are called off for it. The engine's lock guards it.
 */
final class Ward implements Embargo {
  /** Weak, because programs drop communicators without closing them. */
  private final Set<Health> all = Collections.newSetFromMap(new WeakHashMap<>());

  /** Those that are not sound, under each id that a member has for them. */
  private final Map<Integer, List<Health>> ailing = new HashMap<>();

  private final Set<Long> dead = new HashSet<>();
  private final Map<Letter.Subject, Long> revokers = new HashMap<>();

  /** Takes a communicator in, and returns whether it is affected by what has happened so far. */
  boolean admit(Health health) {
    all.add(health);
    return examine(health);
  }

  void onDeath(long peer) {
    dead.add(peer);
    all.forEach(this::examine);
  }

  void onRevocation(Letter.Subject communicator, long revoker) {
    revokers.put(communicator, revoker);
    all.stream().filter(health -> health.subject.equals(communicator)).forEach(this::examine);
  }

  private boolean examine(Health health) {
    boolean wasSound = health.isSound();
    dead.stream()
        .mapToInt(health.roster.members::rankOf)
        .filter(member -> member >= 0)
        .forEach(health.dead::set);
    Long revoker = revokers.get(health.subject);
    if (revoker != null) {
      health.revocation = new Failure(Failure.Kind.REVOKED, revoker, health.name);
    }
    if (wasSound && !health.isSound()) {
      IntStream.of(health.roster.ids)
          .distinct()
          .forEach(id -> ailing.computeIfAbsent(id, _ -> new ArrayList<>()).add(health));
    }
    return !health.isSound();
  }

  @Override
  public @Nullable Failure onSending(long peer, long tag) {
    Health health = find(peer, tag);
    return health == null ? null : health.against(tag);
  }

  @Override
  public @Nullable Failure onReceiving(long tag) {
    return onSending(PeerId.ANY, tag);
  }

  @Override
  public @Nullable Failure onWaitingForAny(long tag) {
    Health health = find(PeerId.ANY, tag);
    return health == null ? null : health.unacknowledged();
  }

  /** The ailing communicator of a message to a peer, or to this rank for {@link PeerId#ANY}. */
  private @Nullable Health find(long receiver, long tag) {
    List<Health> candidates = ailing.getOrDefault(Tags.contextId(tag), List.of());
    for (int i = 0; i < candidates.size(); i++) {
      Health health = candidates.get(i);
      int member = receiver == PeerId.ANY ? health.self : health.roster.members.rankOf(receiver);
      if (health.covers(member, tag)) {
        return health;
      }
    }
    return null;
  }
}

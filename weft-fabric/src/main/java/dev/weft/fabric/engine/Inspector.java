package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The engine's calls for diagnosis. Any thread may make them, at any time. They make no progress,
 * and do not count as the application's activity.
 */
public final class Inspector {
  private static final int MOST_UNEXPECTED = 256;

  private final Platform platform;
  private final Gate gate;
  private final Protocol protocol;
  private final Contacts contacts;
  private final Waiting waiting;

  Inspector(Platform platform, Gate gate, Protocol protocol, Contacts contacts, Waiting waiting) {
    this.platform = platform;
    this.gate = gate;
    this.protocol = protocol;
    this.contacts = contacts;
    this.waiting = waiting;
  }

  /** Has a bell rung whenever a note arrives. It runs under the lock, and must not wait. */
  public void onNote(Runnable bell) {
    gate.enterQuietly();
    try {
      protocol.notes.bell = bell;
    } finally {
      gate.leave();
    }
  }

  /**
   * Sends a note without waiting. Notes arrive in order, and ahead of the goodbye of a later close.
   * One is dropped if it is too long, if either side is closing, or if very many are waiting.
   */
  public void tell(long peer, byte[] note) {
    gate.enterQuietly();
    try {
      if (gate.isOpen() && note.length <= Note.MAX_BYTES) {
        protocol.notes.send(contacts.open(peer), note);
      }
    } finally {
      gate.leave();
    }
  }

  /** The oldest note that has arrived. */
  public @Nullable Note takeNote() {
    gate.enterQuietly();
    try {
      return protocol.notes.take();
    } finally {
      gate.leave();
    }
  }

  /** Makes contact with a peer, and says why no new message will come from it, if that is known. */
  public Failure.@Nullable Kind endOf(long id) {
    gate.enterQuietly();
    try {
      return endOf(gate.isOpen() ? contacts.open(id) : protocol.peers.get(id));
    } finally {
      gate.leave();
    }
  }

  private static Failure.@Nullable Kind endOf(Peer peer) {
    return peer.silent == null ? null : peer.silent.kind();
  }

  public boolean hasClosed() {
    gate.enterQuietly();
    try {
      return waiting.isStopping();
    } finally {
      gate.leave();
    }
  }

  /** The engine's own thread. */
  public Thread background() {
    return waiting.background();
  }

  /** Has the next call that polls in vain take its own stack. */
  public void samplePoll() {
    protocol.polls.sampleNext();
  }

  public Pulse pulse() {
    gate.enterQuietly();
    try {
      long frames = 0;
      long ends = 0;
      for (Peer peer : protocol.peers.all()) {
        frames += peer.framesSent + peer.framesConsumed;
        ends += peer.silent == null ? 0 : 1;
      }
      Waiter oldest = null;
      for (Waiter waiter : protocol.sleepers.waiters.all()) {
        oldest = oldest == null || waiter.serial < oldest.serial ? waiter : oldest;
      }
      return new Pulse(
          frames,
          frames + ends + protocol.sleepers.waiters.changes(),
          oldest == null ? -1 : platform.nanoTime() - oldest.sinceNanos,
          protocol.polls.count(),
          protocol.polls.sample());
    } finally {
      gate.leave();
    }
  }

  /** Shows a snapshot to a reader, which runs under the lock and so may look into routines. */
  public <T> T inspect(Function<Snapshot, T> reader) {
    gate.enterQuietly();
    try {
      return reader.apply(snapshot());
    } finally {
      gate.leave();
    }
  }

  private Snapshot snapshot() {
    List<Snapshot.Wait> waits = new ArrayList<>();
    for (Waiter waiter : protocol.sleepers.waiters.all()) {
      waits.add(describe(waiter));
    }
    List<Operation> pending = new ArrayList<>(protocol.tagged.posted());
    pending.addAll(protocol.untagged.posted());
    Set<Long> moving = new HashSet<>();
    for (Operation operation : protocol.rendezvous.operations()) {
      if (operation.role == Operation.RECEIVE || operation.ranges > 0) {
        moving.add(operation.peer);
      }
      if (operation.message == null) {
        pending.add(operation);
      }
    }
    List<Snapshot.Lane> lanes = new ArrayList<>();
    for (Peer peer : protocol.peers.all()) {
      pending.addAll(peer.sends);
      pending.addAll(peer.requests);
      lanes.add(describe(peer, moving.contains(peer.id)));
    }
    List<Snapshot.Item> unexpected = new ArrayList<>();
    for (Message message : protocol.tagged.oldestUnexpected(MOST_UNEXPECTED)) {
      unexpected.add(Snapshot.Item.of(message, 0));
    }
    return new Snapshot(
        waits,
        items(pending),
        unexpected,
        protocol.tagged.unexpectedCount(),
        lanes,
        protocol.history.items(),
        protocol.sleepers.agenda.hasWork(),
        protocol.store.lacksBudget(),
        !gate.isOpen());
  }

  private Snapshot.Wait describe(Waiter waiter) {
    List<Operation> operations = waiter.condition.operations();
    return new Snapshot.Wait(
        Objects.requireNonNull(waiter.thread),
        waiter.serial,
        platform.nanoTime() - waiter.sinceNanos,
        waiter.endsByItself || operations.isEmpty() || waiter.condition.isMet(),
        !(waiter.condition instanceof Condition.AnyOf),
        items(operations));
  }

  private static List<Snapshot.Item> items(List<Operation> operations) {
    List<Snapshot.Item> items = new ArrayList<>();
    for (Operation operation : operations) {
      boolean stands =
          operation.place == Operation.POSTED && (operation.flags & Engine.STANDING) != 0;
      if (!operation.isMet() && !stands) {
        items.add(Snapshot.Item.of(operation));
      }
    }
    return items;
  }

  private static Snapshot.Lane describe(Peer peer, boolean isMoving) {
    // Sends that wait for their window wait for a receive, like those that have been announced.
    boolean hasFrames =
        !peer.controls.isEmpty()
            || !peer.streams.isEmpty()
            || !peer.answers.isEmpty()
            || (!peer.sends.isEmpty() && !(peer.awaitsWindow && peer.announcementsLeft == 0));
    return new Snapshot.Lane(
        peer.id,
        peer.link == null ? peer.route : peer.link.route(),
        peer.framesSent,
        peer.framesConsumed,
        isMoving || hasFrames || !peer.requests.isEmpty() || peer.lent != null,
        peer.credit,
        endOf(peer));
  }
}

package dev.weft.fabric.engine;

import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Puts sends on the ordered lane, in order: whole if they are small and paid for, else announced.
 * Accesses take their turns among them.
 */
final class Sender {
  /** How many sends in a row to one peer leave at once, before the next wait for company. */
  private static final int PROMPT_SENDS = 4;

  /** The most sends that wait for company. */
  private static final int BATCH_SENDS = 128;

  /** Above this, a system call is not most of what a send costs. */
  private static final long BATCHED_BYTES = 1024;

  private final Peers peers;
  private final Outbox outbox;
  private final Rendezvous rendezvous;
  private final Sleepers sleepers;
  private final Accesses accesses;
  private final HeaderWindow window;

  /** Numbers the bursts: the runs of sends between which nothing polls. */
  private long burst;

  Sender(
      Peers peers,
      Outbox outbox,
      Rendezvous rendezvous,
      Accesses accesses,
      HeaderWindow window,
      Sleepers sleepers) {
    this.window = window;
    this.peers = peers;
    this.outbox = outbox;
    this.rendezvous = rendezvous;
    this.sleepers = sleepers;
    this.accesses = accesses;
  }

  /** Whether a small send would be announced only because the peer's credit has run out. */
  boolean lacksCredit(Peer peer, Operation send) {
    return peer.credit < Frames.cost(send.length) && send.length <= peer.eagerLimit;
  }

  void endBurst() {
    burst++;
  }

  /**
   * Whether a send that nobody waits for yet is so far into a burst that it had better leave with
   * the next, at the next poll.
   */
  boolean shouldWaitForCompany(Peer peer, long length) {
    Link link = peer.link;
    if (link == null || !link.gainsFromBatches() || length > BATCHED_BYTES) {
      return false;
    }
    if (peer.burst != burst) {
      peer.burst = burst;
      peer.sendsInBurst = 0;
    }
    return ++peer.sendsInBurst > PROMPT_SENDS && peer.batch.size() < BATCH_SENDS;
  }

  /**
   * Hands a send to the link for later, unless it cannot go eagerly. The payload is copied now,
   * since many programs wrongly reuse a small buffer at once, and work on other transports.
   */
  boolean addToBatch(Peer peer, Operation send) {
    Link link = peer.openLink();
    if (link == null
        || !peer.sends.isEmpty()
        || !peer.controls.isEmpty()
        || send.length > Math.min(peer.eagerLimit, link.maxPayloadBytes())
        || peer.credit < Frames.cost(send.length)) {
      return false;
    }
    try {
      if (link.offerForLater(Frames.EAGER, send.tag, send.signature, send.buffer, (int) send.length)
          != Offer.ACCEPTED) {
        return false;
      }
    } catch (IllegalStateException arenaClosed) {
      return false;
    }
    peer.credit -= Frames.cost(send.length);
    peer.framesSent++;
    peer.batch.addLast(send);
    outbox.remember(peer);
    return true;
  }

  private int releaseBatch(Peer peer) {
    int sent = peer.batch.size();
    if (peer.link != null) {
      peer.link.flush();
    }
    for (Operation send; (send = peer.batch.pollFirst()) != null; ) {
      sleepers.complete(send);
    }
    return sent;
  }

  void start(Peer peer, Operation send) {
    if ((send.flags & Engine.STANDING) != 0) {
      HeaderWindow.waiveForOneMore(peer);
    }
    if (peer.hasQueuedFrames()) {
      if (send.role == Operation.ACCESS) {
        HeaderWindow.waive(peer);
      }
      outbox.flushControls(peer);
      flush(peer);
    }
    if (!peer.sends.isEmpty() || !peer.controls.isEmpty() || !trySend(peer, send)) {
      send.place = Operation.QUEUED;
      peer.sends.addLast(send);
      outbox.remember(peer);
    }
  }

  /** Sends as many of a peer's queued sends as fit, and counts them. */
  int flush(Peer peer) {
    // The batch goes first: only an offer that comes after it makes the link watch for room.
    int sent = peer.batch.isEmpty() ? 0 : releaseBatch(peer);
    for (Operation next; (next = peer.sends.peekFirst()) != null && trySend(peer, next); sent++) {
      peer.sends.removeFirst();
    }
    return sent;
  }

  /**
   * Returns false if the link is full or the window shut, and the send is then still the caller's.
   */
  private boolean trySend(Peer peer, Operation send) {
    if (send.role == Operation.ACCESS) {
      return accesses.trySend(peer, send, Objects.requireNonNull(send.access));
    }
    Link link = peer.openLink();
    boolean small = send.length <= peer.eagerLimit && (send.flags & Engine.SYNCHRONOUS) == 0;
    boolean fits = small && link != null && send.length <= link.maxPayloadBytes();
    boolean eager = fits && peer.credit >= Frames.cost(send.length);
    if (!eager && !window.admits(peer)) {
      return false;
    }
    Offer outcome =
        eager
            ? sendEagerly(peer, send)
            : rendezvous.announce(peer, send, announcement(send, small, fits));
    if (outcome == Offer.FULL) {
      return false;
    }
    peer.announcementsLeft -= eager ? 0 : 1;
    if (peer.unreachable != null) {
      send.fail(peer.unreachable);
    }
    if (eager || outcome == Offer.CLOSED) {
      sleepers.complete(send);
    }
    return true;
  }

  private Offer sendEagerly(Peer peer, Operation send) {
    try {
      Offer outcome =
          outbox.offer(
              peer,
              Frames.EAGER | (send.flags & Frames.UNTAGGED),
              send.tag,
              send.signature,
              send.buffer,
              0,
              (int) send.length);
      if (outcome == Offer.ACCEPTED) {
        peer.credit -= Frames.cost(send.length);
      }
      return outcome;
    } catch (IllegalStateException arenaClosed) {
      send.fail(Failure.of(Failure.Kind.BUFFER_FREED, peer.id));
      return Offer.CLOSED;
    }
  }

  private static int announcement(Operation send, boolean small, boolean fits) {
    return (small || (send.flags & Engine.DETACHED) != 0 ? Frames.PULLABLE : 0)
        | (send.flags & Frames.UNTAGGED)
        | (fits ? Frames.WANTS_CREDIT : 0)
        | ((send.flags & Engine.WAIT) != 0 ? Frames.SENDER_WAITS : 0);
  }

  /**
   * Cancels a send or an access that has not left, or asks the receiver to give an announced one
   * back.
   */
  void cancel(Operation send) {
    Peer peer = peers.get(send.peer);
    boolean hasBegun =
        send.role != Operation.SEND
            && (send.moved > 0 || (peer.borrowed != null && peer.borrowed.isFor(send)));
    if (send.place == Operation.QUEUED && !hasBegun) {
      peer.sends.removeLastOccurrence(send);
      send.cancelled = true;
      sleepers.complete(send);
    } else if (send.place == Operation.RENDEZVOUS && send.awaited > 0) {
      int flags = (send.flags & Frames.UNTAGGED) | (send.takenBackByClose ? Frames.LAST : 0);
      outbox.control(peer, Frames.CANCEL | flags, send.id, send.tag);
    }
  }

  /**
   * Fails the sends that are called off. One that has been announced ends once it is given back.
   */
  void impose(Embargo embargo) {
    List<Operation> pending = new ArrayList<>(rendezvous.operations());
    peers.all().forEach(peer -> pending.addAll(peer.sends));
    // From the end, where a queue's are found at once.
    for (Operation send : pending.reversed()) {
      boolean isExempt =
          send.role != Operation.SEND
              || (send.flags & Engine.STANDING) != 0
              || send.failure != null;
      Failure cause = isExempt ? null : embargo.onSending(send.peer, send.tag);
      if (cause != null) {
        send.fail(cause);
        cancel(send);
      }
    }
  }
}

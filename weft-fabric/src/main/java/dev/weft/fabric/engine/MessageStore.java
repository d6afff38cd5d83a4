package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.SequencedSet;

/** Holds the payload of messages that wait for a receive, within the budget, and hands it over. */
final class MessageStore {
  private static final int POOLED_MESSAGES = 128;
  private static final long POOLED_PAYLOAD_BYTES = 16 * 1024;

  private final Budget budget;
  private final Outbox outbox;
  private final HeaderWindow window;
  private final Sleepers sleepers;
  private final Rendezvous rendezvous;
  private final ArrayDeque<Message> pool = new ArrayDeque<>();

  /** Announced messages that will be pulled when there is spare budget, oldest first. */
  private final SequencedSet<Message> pullable = new LinkedHashSet<>();

  /** The messages whose state is ANNOUNCED. */
  private int headers;

  MessageStore(Peers peers, Budget budget, Outbox outbox, HeaderWindow window, Sleepers sleepers) {
    this.window = window;
    this.budget = budget;
    this.outbox = outbox;
    this.sleepers = sleepers;
    this.rendezvous = new Rendezvous(peers, outbox, this::afterRendezvous);
  }

  int headerCount() {
    return headers;
  }

  /** Whether a message would be pulled if there were spare budget. */
  boolean lacksBudget() {
    return !pullable.isEmpty();
  }

  Rendezvous rendezvous() {
    return rendezvous;
  }

  Message keepEager(Peer peer, long tag, long signature, Span payload) {
    Message message = take(peer, Message.State.EAGER, tag, signature, payload.length());
    payload.copyTo(0, message.payload.resize(message.length), 0, message.length);
    return message;
  }

  Message keepAnnounced(
      Peer peer, int flags, long tag, long signature, long sendId, long length, long key) {
    Message message = take(peer, Message.State.ANNOUNCED, tag, signature, length);
    headers++;
    peer.headers++;
    message.flags = flags;
    message.sendId = sendId;
    message.key = key;
    if ((flags & Frames.WANTS_CREDIT) != 0) {
      sendCredit(peer, budget.grow(peer, Frames.cost(length)));
    }
    return message;
  }

  /** Completes a receive with a payload that was paid for with credit. */
  void deliverEager(Peer peer, Span payload, Operation receive) {
    copy(payload, receive);
    returnCredit(peer, payload.length());
  }

  /** Follows the receipt of an eager message of this length. */
  void returnCredit(Peer peer, long length) {
    sendCredit(peer, budget.release(peer, Frames.cost(length)));
  }

  /** Completes a receive with a message, now or once its payload has come. */
  void deliver(Message message, Operation receive) {
    Message.State state = message.state;
    if (state == Message.State.PULLING) {
      message.receive = receive;
      return;
    }
    if (state == Message.State.EAGER) {
      deliverEager(message.sender, message.payload.span(), receive);
    } else if (state == Message.State.ANNOUNCED) {
      forgetHeader(message);
      rendezvous.fetch(receive, message);
    } else if (state == Message.State.TAKEN_BACK) {
      Failure gone = message.sender.gone;
      receive.fail(gone != null ? gone : Failure.of(Failure.Kind.PEER_CLOSED, message.sender.id));
      sleepers.complete(receive);
    } else {
      if (message.failure != null) {
        receive.fail(message.failure);
      }
      copy(message.payload.span(), receive);
      budget.unreserve(message.length);
    }
    recycle(message);
    if (state == Message.State.PULLED) {
      pullWaiting();
    }
  }

  /** Drops a message of a peer that is gone. */
  void discard(Message message) {
    Operation nowhere = new Operation();
    nowhere.begin(Operation.RECEIVE, message.sender.id, message.tag, 0);
    deliver(message, nowhere);
  }

  /** Drops an announced message, and tells its sender so, with CANCELLED or REFUSED. */
  void giveBack(Message message, int answer) {
    forgetHeader(message);
    outbox.control(message.sender, answer, message.sendId, 0);
    recycle(message);
  }

  /** The same for one that is claimed. It stays with its claimant, whose receive will fail. */
  void giveBackClaimed(Message message) {
    forgetHeader(message);
    message.state = Message.State.TAKEN_BACK;
    outbox.control(message.sender, Frames.CANCELLED, message.sendId, 0);
  }

  /** Lets a sender go on that would not have had to wait for a receive, had it had credit. */
  void pullIfAllowed(Message message) {
    if ((message.flags & Frames.PULLABLE) == 0 || !budget.couldHold(message.length)) {
      return;
    }
    if (budget.reserve(message.length)) {
      pull(message);
    } else {
      pullable.add(message);
    }
  }

  void onGone(Peer peer) {
    budget.retire(peer);
    pullWaiting();
  }

  private void pullWaiting() {
    while (!pullable.isEmpty() && budget.reserve(pullable.getFirst().length)) {
      pull(pullable.removeFirst());
    }
  }

  private void forgetHeader(Message message) {
    uncount(message);
    if (!pullable.isEmpty()) {
      pullable.remove(message);
    }
  }

  private void uncount(Message message) {
    headers--;
    message.sender.headers--;
    window.onHeaderGone(message.sender);
  }

  private void pull(Message message) {
    Span room;
    try {
      room = message.payload.resize(message.length);
    } catch (OutOfMemoryError noRoom) {
      // Pulling is a favour. The message can still go straight into its receive.
      budget.unreserve(message.length);
      return;
    }
    uncount(message);
    Operation receive = new Operation();
    receive.begin(Operation.RECEIVE, message.sender.id, message.tag, 0);
    receive.buffer.slice(room, 0, message.length);
    receive.message = message;
    message.state = Message.State.PULLING;
    rendezvous.fetch(receive, message);
  }

  private void afterRendezvous(Operation operation) {
    Message pulled = operation.message;
    if (pulled == null) {
      sleepers.complete(operation);
      return;
    }
    pulled.state = Message.State.PULLED;
    pulled.failure = operation.failure;
    if (pulled.receive != null) {
      deliver(pulled, pulled.receive);
    }
  }

  private void copy(Span payload, Operation receive) {
    try {
      if (receive.failure == null) {
        payload.copyTo(0, receive.buffer, 0, Math.min(payload.length(), receive.buffer.length()));
      }
    } catch (IllegalStateException arenaClosed) {
      receive.fail(Failure.of(Failure.Kind.BUFFER_FREED, receive.peer));
    }
    sleepers.complete(receive);
  }

  private void sendCredit(Peer peer, long credit) {
    if (credit > 0) {
      outbox.control(peer, Frames.CREDIT, credit, 0);
    }
  }

  private Message take(Peer peer, Message.State state, long tag, long signature, long length) {
    Message message = pool.isEmpty() ? new Message(peer) : pool.removeLast();
    // The budget is charged for the length, so the message must not sit on much more than that.
    message.payload.trim(state == Message.State.EAGER ? length + length / 4 + Long.BYTES : 0);
    message.sender = peer;
    message.state = state;
    message.tag = tag;
    message.signature = signature;
    message.length = length;
    return message;
  }

  private void recycle(Message message) {
    if (pool.size() < POOLED_MESSAGES) {
      message.payload.trim(POOLED_PAYLOAD_BYTES);
      message.receive = null;
      message.failure = null;
      pool.addLast(message);
    }
  }
}

package dev.weft.fabric.engine;

import dev.weft.fabric.match.PostedReceives;
import dev.weft.fabric.match.UnexpectedMessages;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.PeerId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings messages and receives together, whichever comes first. */
final class Receiver {
  private final PostedReceives<Operation> posted = new PostedReceives<>();
  private final UnexpectedMessages<Message> unexpected = new UnexpectedMessages<>();
  private final Set<Message> claimed = new LinkedHashSet<>();

  /** An untagged message may be for a standing receive, which no embargo affects. */
  private final boolean isTagged;

  private final Peers peers;

  private final MessageStore store;
  private final HeaderWindow window;
  private final Sleepers sleepers;
  private boolean closed;
  private @Nullable Embargo embargo;

  Receiver(
      boolean isTagged, Peers peers, MessageStore store, HeaderWindow window, Sleepers sleepers) {
    this.isTagged = isTagged;
    this.window = window;
    this.peers = peers;

    this.store = store;
    this.sleepers = sleepers;
  }

  /** Whether no receive and no message is waiting, so that a new one of either would be first. */
  boolean isIdle() {
    return unexpected.size() == 0 && posted.isEmpty();
  }

  List<Operation> posted() {
    return posted.all();
  }

  List<Message> oldestUnexpected(int most) {
    return unexpected.oldest(most);
  }

  int unexpectedCount() {
    return unexpected.size();
  }

  /** Starts a receive or a probe. */
  void post(Operation operation, long ignore) {
    Message message = unexpected.find(operation.peer, operation.tag, ignore);
    if (message != null) {
      if (operation.role != Operation.PEEK) {
        unexpected.remove(message.entry);
      }
      give(message, operation);
      return;
    }
    Failure futility =
        operation.peer == PeerId.ANY
            ? againstWildcard(operation)
            : peers.get(operation.peer).silent;
    if (futility != null) {
      operation.fail(futility);
      sleepers.complete(operation);
      return;
    }
    operation.place = Operation.POSTED;
    posted.post(operation.node, operation.peer, operation.tag, ignore);
    if (!isStanding(operation)) {
      window.onUnmatched(operation.peer);
    }
  }

  /** Whether some receive or probe waits for a message that this peer could send. */
  boolean awaits(Peer peer) {
    return !posted.isEmpty()
        && posted.all().stream()
            .anyMatch(it -> !isStanding(it) && (it.peer == peer.id || it.peer == PeerId.ANY));
  }

  private static boolean isStanding(Operation receive) {
    return (receive.flags & Engine.STANDING) != 0;
  }

  void onEager(Peer peer, long tag, long signature, Span payload) {
    long length = payload.length();
    Operation taker = taker(peer, tag, signature, length);
    if (taker != null && taker.role == Operation.RECEIVE) {
      // The common case: from the transport straight into the user's buffer.
      taker.matched(peer.id, tag, signature, length);
      store.deliverEager(peer, payload, taker);
    } else {
      arrive(store.keepEager(peer, tag, signature, payload), taker);
    }
  }

  void onAnnounce(
      Peer peer,
      int flags,
      long tag,
      long signature,
      long sendId,
      long length,
      long key,
      byte @Nullable [] remoteKey) {
    Message message = store.keepAnnounced(peer, flags, tag, signature, sendId, length, key);
    message.remoteKey = remoteKey;
    if (closed) {
      refuse(message);
      return;
    }
    Operation taker = taker(peer, tag, signature, length);
    arrive(message, taker);
    if (taker == null ? !isCalledOff(message) : taker.role == Operation.CLAIM) {
      store.pullIfAllowed(message);
    }
  }

  /** Gives an announced message back to its sender, unless it is too late. */
  void onCancel(Peer peer, long sendId, long tag, boolean closing) {
    Message message =
        unexpected.find(
            peer.id, tag, m -> m.state == Message.State.ANNOUNCED && m.sendId == sendId);
    if (message != null) {
      unexpected.remove(message.entry);
      store.giveBack(message, Frames.CANCELLED);
    } else if (closing) {
      // A claim may be held for ever, and a close must not wait for this side's application.
      for (Message held : claimed) {
        if (held.sender.id == peer.id
            && held.state == Message.State.ANNOUNCED
            && held.sendId == sendId) {
          store.giveBackClaimed(held);
        }
      }
    }
  }

  /** The oldest receive or claim that takes a message. Peeks that are older see it go by. */
  private @Nullable Operation taker(Peer peer, long tag, long signature, long length) {
    Operation operation = posted.take(peer.id, tag);
    while (operation != null && operation.role == Operation.PEEK) {
      operation.matched(peer.id, tag, signature, length);
      sleepers.complete(operation);
      operation = posted.take(peer.id, tag);
    }
    return operation;
  }

  private void arrive(Message message, @Nullable Operation taker) {
    if (taker == null && isRubbish(message)) {
      store.discard(message);
    } else if (taker == null) {
      unexpected.add(message.entry, message.sender.id, message.tag);
      sleepers.news.happened();
    } else {
      give(message, taker);
    }
  }

  void receiveClaimed(Message message, Operation receive) {
    claimed.remove(message);
    give(message, receive);
  }

  /** Shows a message to a peek, or hands it to a claim or a receive. */
  private void give(Message message, Operation operation) {
    operation.matched(message.sender.id, message.tag, message.signature, message.length);
    if (operation.role == Operation.RECEIVE) {
      store.deliver(message, operation);
      return;
    }
    if (operation.role == Operation.CLAIM) {
      operation.message = message;
      claimed.add(message);
      sleepers.news.happened();
    }
    sleepers.complete(operation);
  }

  /** Cancels a receive or a probe, unless it has matched. */
  void cancel(Operation operation) {
    if (operation.place == Operation.POSTED) {
      posted.remove(operation.node);
      operation.cancelled = true;
      sleepers.complete(operation);
    }
  }

  /** Stops matching for good, and sets free every sender that waits for a match here. */
  void close(Failure cause) {
    closed = true;
    failPosted(PeerId.ANY, cause);
    for (Message message; (message = unexpected.find(PeerId.ANY, 0, -1)) != null; ) {
      unexpected.remove(message.entry);
      refuse(message);
    }
    for (Message message : claimed) {
      refuse(message);
    }
    claimed.clear();
  }

  /**
   * Forgets the messages of a peer that is gone whose payload will never come, so that they fail no
   * receive from any peer. Later ones with the same tags go too, since each would pass for the one
   * before.
   */
  void dropIncomplete(Peer peer) {
    List<Message> kept = new ArrayList<>();
    Set<Long> gaps = new HashSet<>();
    for (Message message; (message = unexpected.find(peer.id, 0, -1)) != null; ) {
      unexpected.remove(message.entry);
      if (message.isWhole() && !gaps.contains(message.tag)) {
        kept.add(message);
      } else {
        gaps.add(message.tag);
        store.discard(message);
      }
    }
    for (Message held : claimed) {
      if (held.sender.id == peer.id && held.state == Message.State.ANNOUNCED) {
        store.giveBackClaimed(held);
      }
    }
    kept.forEach(message -> unexpected.add(message.entry, peer.id, message.tag));
  }

  private void refuse(Message message) {
    if (message.state == Message.State.ANNOUNCED) {
      store.giveBack(message, Frames.REFUSED);
    }
  }

  /** Fails the receives and probes that wait for a peer, or all of them for {@link PeerId#ANY}. */
  void failPosted(long source, Failure cause) {
    for (Operation operation : posted.all()) {
      if (source == PeerId.ANY || operation.peer == source) {
        fail(operation, cause);
      }
    }
  }

  private void fail(Operation operation, Failure cause) {
    posted.remove(operation.node);
    operation.fail(cause);
    sleepers.complete(operation);
  }

  /** Fails the receives and probes that are called off, and drops the messages. */
  void impose(Embargo embargo) {
    this.embargo = embargo;
    for (Operation operation : posted.all()) {
      Failure cause = isStanding(operation) ? null : embargo.onReceiving(operation.tag);
      if (cause == null && operation.peer == PeerId.ANY) {
        cause = againstWildcard(operation);
      }
      if (cause != null) {
        fail(operation, cause);
      }
    }
    for (Message message : unexpected.oldest(unexpected.size())) {
      if (isRubbish(message)) {
        unexpected.remove(message.entry);
        store.discard(message);
      }
    }
  }

  private @Nullable Failure againstWildcard(Operation operation) {
    return embargo == null || isStanding(operation) ? null : embargo.onWaitingForAny(operation.tag);
  }

  private boolean isCalledOff(Message message) {
    return embargo != null && isTagged && embargo.onReceiving(message.tag) != null;
  }

  /** One that is only announced is for its sender to take back, whose send must not succeed. */
  private boolean isRubbish(Message message) {
    return isCalledOff(message) && message.state != Message.State.ANNOUNCED;
  }
}

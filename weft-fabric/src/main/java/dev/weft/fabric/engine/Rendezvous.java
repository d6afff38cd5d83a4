package dev.weft.fabric.engine;

import static dev.weft.fabric.transport.BulkLane.NO_KEY;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.RemoteLane;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves the payload of an announced message, once the receiver wants it. There are four ways:
 *
 * <pre>
 *  in frames       ANNOUNCE &gt;   &lt; PULL all, last           DATA &gt; DATA &gt; ...
 *  read            ANNOUNCE &gt;     (reads all)              &lt; PULL nothing, last
 *  write           ANNOUNCE &gt;   &lt; PULL all, last, key      (writes it) WRITTEN &gt;
 *  read and write  ANNOUNCE &gt;   &lt; PULL second half, key    (writes it) WRITTEN &gt;
 *                                 (reads first half)       &lt; PULL nothing, last
 * </pre>
 *
 * <p>Over a network library there are only the first two. A range that a lane fails to move goes in
 * frames instead. The methods that take a frame return false if no correct peer could have sent it.
 */
final class Rendezvous {
  /** Below this, a system call costs more than a second copy. */
  private static final long SINGLE_COPY_BYTES = 8 * 1024;

  /** From here on, two cores that each copy half beat one that copies all. */
  private static final long SPLIT_BYTES = 32 * 1024;

  /** Below this, registering memory costs more than copying it. */
  private static final long REMOTE_BYTES = 32 * 1024;

  private static final long PAGE_BYTES = 4096;

  /** The most frames of a stream in one turn, so that other peers and threads get theirs. */
  private static final int FRAMES_A_TURN = 16;

  private final Peers peers;
  private final Outbox outbox;
  private final Consumer<Operation> whenDone;
  private final RendezvousTable table = new RendezvousTable();
  private final ArrayDeque<Range> freeRanges = new ArrayDeque<>();

  /** Stands in for a real operation in a pooled range, which must keep no buffer reachable. */
  private final Operation nobody = new Operation();

  Rendezvous(Peers peers, Outbox outbox, Consumer<Operation> whenDone) {
    this.peers = peers;
    this.outbox = outbox;
    this.whenDone = whenDone;
  }

  boolean isIdle() {
    return table.isEmpty();
  }

  List<Operation> operations() {
    return table.all();
  }

  // The sender's side.

  /** Offers the announcement of a send, and takes the send over if that is accepted. */
  Offer announce(Peer peer, Operation send, int flags) {
    long key = send.length >= SINGLE_COPY_BYTES ? expose(peer, send) : NO_KEY;
    RemoteLane remote = send.length >= REMOTE_BYTES ? remoteLane(peer, send) : null;
    RemoteLane.Exposure exposure =
        remote == null ? null : remote.expose(send.buffer, /* writable= */ false);
    table.add(send);
    int control = Frames.ANNOUNCE | flags;
    Offer outcome =
        exposure == null
            ? outbox.offerWords(peer, control, send.tag, send.signature, send.id, send.length, key)
            : outbox.offerWords(
                peer, control, send.tag, send.signature, send.id, send.length, exposure.key());
    send.exposure = exposure;
    if (outcome == Offer.ACCEPTED) {
      enter(send, /* awaited= */ 1);
    } else {
      remove(send);
    }
    return outcome;
  }

  boolean onPull(
      Peer peer, long sendId, long receiveId, long from, long to, long key, boolean last) {
    Operation send = table.get(sendId, peer, Operation.SEND);
    if (send == null || send.awaited == 0 || from < 0 || from > to || to > send.length) {
      return false;
    }
    if (from < to) {
      Range range = range(send, from, to, key, receiveId);
      BulkLane lane = key == NO_KEY ? null : bulkLane(peer, send);
      if (lane == null) {
        stream(peer, range);
      } else {
        lane.start(range);
      }
    }
    if (last) {
      send.awaited = 0;
      settle(send);
    }
    return true;
  }

  boolean onGivenBack(Peer peer, long sendId, boolean refused) {
    Operation send = table.get(sendId, peer, Operation.SEND);
    if (send == null || send.awaited == 0 || send.ranges > 0) {
      return false;
    }
    if (refused) {
      send.fail(Failure.of(Failure.Kind.PEER_CLOSED, peer.id));
    } else if (send.takenBackByClose) {
      send.fail(Failure.of(Failure.Kind.CLOSED, peer.id));
    } else {
      send.cancelled = true;
    }
    send.awaited = 0;
    settle(send);
    return true;
  }

  void writeFinished(Range range, boolean moved) {
    Peer peer = peers.get(range.operation.peer);
    if (moved) {
      outbox.control(peer, Frames.WRITTEN, range.remoteId, range.to - range.from);
      finish(range);
    } else {
      stream(peer, range);
    }
  }

  private void stream(Peer peer, Range range) {
    peer.streams.addLast(range);
    outbox.remember(peer);
  }

  /** Sends a turn's worth of DATA frames to a peer, and counts them. */
  int flushStreams(Peer peer) {
    int sent = 0;
    for (Range range; sent < FRAMES_A_TURN && (range = peer.streams.peekFirst()) != null; sent++) {
      if (!sendChunk(peer, range)) {
        break;
      }
      if (range.from == range.to) {
        finish(peer.streams.removeFirst());
      }
    }
    return sent;
  }

  /** Advances a range, to its end if it fails. Returns false if the link is full. */
  private boolean sendChunk(Peer peer, Range range) {
    Operation send = range.operation;
    Link link = peer.openLink();
    long taken =
        link == null
            ? 0
            : link.offerChunks(Frames.DATA, range.remoteId, send.buffer, range.from, range.to);
    if (link != null && taken > 0) {
      peer.framesSent += Math.ceilDiv(taken, link.chunkBytes());
      range.from += taken;
      return true;
    }
    int length = link == null ? 0 : (int) Math.min(range.to - range.from, link.chunkBytes());
    try {
      Offer outcome =
          outbox.offer(
              peer, Frames.DATA, range.remoteId, range.from, send.buffer, range.from, length);
      if (outcome == Offer.FULL) {
        return false;
      }
      if (peer.unreachable == null) {
        range.from += length;
        return true;
      }
      send.fail(peer.unreachable);
    } catch (IllegalStateException arenaClosed) {
      send.fail(Failure.of(Failure.Kind.BUFFER_FREED, peer.id));
      outbox.control(peer, Frames.LOST, range.remoteId, range.to - range.from);
    }
    range.from = range.to;
    return true;
  }

  // The receiver's side.

  /** Takes over a receive, and fetches as much of an announced message as its buffer holds. */
  void fetch(Operation receive, Message message) {
    Peer peer = message.sender;
    long wanted = Math.min(message.length, receive.buffer.length());
    table.add(receive);
    enter(receive, wanted);
    // A sender that has closed has taken its message back.
    if (peer.unreachable != null) {
      abandon(receive, peer.unreachable);
      return;
    }
    byte[] remoteKey = message.remoteKey;
    RemoteLane remote =
        remoteKey != null && wanted >= REMOTE_BYTES ? remoteLane(peer, receive) : null;
    if (remote != null && remoteKey != null) {
      remote.start(range(receive, 0, wanted, NO_KEY, message.sendId), remoteKey);
      return;
    }
    boolean large = wanted >= SINGLE_COPY_BYTES;
    BulkLane lane = large && message.key != NO_KEY ? bulkLane(peer, receive) : null;
    boolean split = (message.flags & Frames.SENDER_WAITS) != 0 && wanted >= SPLIT_BYTES;
    boolean writable = large && (receive.flags & Engine.UNEXPOSED) == 0;
    long key = writable && (lane == null || split) ? expose(peer, receive) : NO_KEY;
    if (lane == null) {
      outbox.control(peer, Frames.PULL | Frames.LAST, message.sendId, receive.id, 0, wanted, key);
      settle(receive);
      return;
    }
    long own = wanted;
    if (key != NO_KEY) {
      own = (wanted / 2) & -PAGE_BYTES;
      outbox.control(peer, Frames.PULL, message.sendId, receive.id, own, wanted, key);
    }
    lane.start(range(receive, 0, own, message.key, message.sendId));
  }

  void readFinished(Range range, boolean moved) {
    Operation receive = range.operation;
    long missingFrom = moved ? range.to : range.from;
    outbox.control(
        peers.get(receive.peer),
        Frames.PULL | Frames.LAST,
        range.remoteId,
        receive.id,
        missingFrom,
        range.to,
        NO_KEY);
    receive.awaited = Math.max(0, receive.awaited - (missingFrom - range.from));
    finish(range);
  }

  boolean onData(Peer peer, long receiveId, long offset, Span payload) {
    Operation receive = awaiting(peer, receiveId, payload.length());
    if (receive == null || offset < 0 || offset > receive.buffer.length() - payload.length()) {
      return false;
    }
    try {
      payload.copyTo(0, receive.buffer, offset, payload.length());
    } catch (IllegalStateException arenaClosed) {
      receive.fail(Failure.of(Failure.Kind.BUFFER_FREED, peer.id));
    }
    receive.awaited -= payload.length();
    settle(receive);
    return true;
  }

  /** Takes WRITTEN or LOST: either way, these bytes will not come in frames. */
  boolean onAccountedFor(Peer peer, long receiveId, long count, boolean lost) {
    Operation receive = awaiting(peer, receiveId, count);
    if (receive == null) {
      return false;
    }
    if (lost) {
      receive.fail(Failure.of(Failure.Kind.PEER_BUFFER_FREED, peer.id));
    }
    receive.awaited -= count;
    settle(receive);
    return true;
  }

  private @Nullable Operation awaiting(Peer peer, long receiveId, long count) {
    Operation receive = table.get(receiveId, peer, Operation.RECEIVE);
    return receive != null && count > 0 && count <= receive.awaited ? receive : null;
  }

  // Both sides.

  /** Fails whatever still waits for a frame from a peer that will send no more. */
  void onGone(Peer peer, Failure cause) {
    for (Operation operation : table.all()) {
      if (operation.peer == peer.id && operation.awaited > 0) {
        abandon(operation, cause);
      }
    }
  }

  private void abandon(Operation operation, Failure cause) {
    operation.fail(cause);
    operation.awaited = 0;
    settle(operation);
  }

  private static void enter(Operation operation, long awaited) {
    operation.place = Operation.RENDEZVOUS;
    operation.awaited = awaited;
    operation.ranges = 0;
    operation.takenBackByClose = false;
  }

  private void settle(Operation operation) {
    if (operation.awaited == 0 && operation.ranges == 0) {
      // The peer may have read or written the memory without this side touching it.
      if (!operation.cancelled && !operation.buffer.isAlive()) {
        operation.fail(Failure.of(Failure.Kind.BUFFER_FREED, operation.peer));
      }
      remove(operation);
      whenDone.accept(operation);
    }
  }

  private void remove(Operation operation) {
    table.remove(operation);
    if (operation.exposure != null) {
      operation.exposure.close();
      operation.exposure = null;
    }
  }

  /**
   * A key to an operation's memory, or none. The peer cannot tell whether an arena is still open,
   * so it gets no key to one that the application is free to close in the meantime.
   */
  private long expose(Peer peer, Operation operation) {
    BulkLane lane = staysAllocated(operation) ? bulkLane(peer, operation) : null;
    return lane == null ? NO_KEY : lane.expose(operation.buffer);
  }

  private static boolean staysAllocated(Operation operation) {
    return (operation.flags & Engine.WAIT) != 0 || !operation.buffer.isCloseable();
  }

  /** The peer's remote lane, if it has one that may be given the operation's memory. */
  private static @Nullable RemoteLane remoteLane(Peer peer, Operation operation) {
    return staysAllocated(operation) ? peer.remoteLaneFor(operation.buffer) : null;
  }

  /** The peer's bulk lane, if it has one and the operation's memory has a fixed address. */
  private @Nullable BulkLane bulkLane(Peer peer, Operation operation) {
    Link link = operation.buffer.address() == 0 ? null : peer.openLink();
    return link == null ? null : link.bulk();
  }

  private Range range(Operation operation, long from, long to, long key, long remoteId) {
    Range range = freeRanges.isEmpty() ? new Range(this, operation) : freeRanges.removeLast();
    range.operation = operation;
    range.from = from;
    range.to = to;
    range.key = key;
    range.remoteId = remoteId;
    operation.ranges++;
    return range;
  }

  private void finish(Range range) {
    Operation operation = range.operation;
    range.operation = nobody;
    freeRanges.addLast(range);
    operation.ranges--;
    settle(operation);
  }
}

package dev.weft.fabric.transport.shm;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Offer;
import org.jspecify.annotations.Nullable;

/** The way into a peer's inbox, for as long as there is one. */
final class ShmLink implements Link {
  /** Small enough that the receiver copies one chunk out while the sender copies the next in. */
  private static final int CHUNK_BYTES = 32 * 1024;

  private static final int EAGER_BYTES = 16 * 1024;
  private static final int NOT_FULL = -1;

  final long peer;
  final ShmAddress address;

  /** The peer's seat in this process's inbox, once that is known. */
  int seat = Seats.NONE;

  /** Why the link has ended, and where this process's inbox had its tail then. */
  @Nullable Loss loss;

  int tailAtLoss;

  private final int maxPayloadBytes;
  private final SingleCopy singleCopy;
  private @Nullable PeerInbox inbox;
  private @Nullable InboxWriter writer;
  private boolean probed;
  private @Nullable BulkLane bulk;

  /** The length of the frame that was last refused, if none has been accepted since. */
  private int refusedLength = NOT_FULL;

  ShmLink(long peer, ShmAddress address, SingleCopy singleCopy) {
    this.peer = peer;
    this.address = address;
    this.maxPayloadBytes = address.layout().maxPayloadBytes();
    this.singleCopy = singleCopy;
  }

  void open(PeerInbox inbox, int ownSeat) {
    this.inbox = inbox;
    writer = new InboxWriter(inbox.base(), address.layout(), ownSeat, inbox);
    writer.beginUnwatched();
  }

  @Override
  public Offer offer(int control, long word0, long word1, Span payload, long from, int length) {
    refusedLength = NOT_FULL;
    Offer outcome =
        writer == null ? Offer.FULL : writer.offer(control, word0, word1, payload, from, length);
    if (outcome == Offer.FULL) {
      refusedLength = length;
    }
    return outcome;
  }

  @Override
  public int maxPayloadBytes() {
    return maxPayloadBytes;
  }

  @Override
  public int chunkBytes() {
    return Math.min(CHUNK_BYTES, maxPayloadBytes());
  }

  @Override
  public int eagerBytes() {
    return EAGER_BYTES;
  }

  @Override
  public @Nullable BulkLane bulk() {
    if (!probed) {
      probed = true;
      bulk = singleCopy.probe(this);
    }
    return bulk;
  }

  @Override
  public String route() {
    return "shm to process " + address.pid();
  }

  /** Whether the peer has neither gone nor sealed its inbox, and so stands by what it exposed. */
  boolean isOpen() {
    return writer != null && !writer.isSealed();
  }

  /** Whether the peer is sure never to write to this process's inbox again. */
  boolean hasEnded() {
    return loss != null && loss.kind() != Loss.Kind.UNREACHABLE;
  }

  /** Returns false if a frame that was refused is worth offering again. */
  boolean arm() {
    if (refusedLength == NOT_FULL || writer == null || writer.awaitRoom(refusedLength)) {
      return true;
    }
    // The frame may have been cancelled since, so this keeps the endpoint awake only once.
    refusedLength = NOT_FULL;
    return false;
  }

  void wakePeer() {
    if (writer != null) {
      writer.wakeReader();
    }
  }

  void close() {
    if (inbox != null) {
      inbox.close();
    }
    inbox = null;
    writer = null;
  }
}

package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.RemoteLane;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Large puts and gets over a network library. The origin borrows that part of the region, moves the
 * data by itself, and returns it. The target registers it for just that long.
 *
 * <pre>
 * BORROW &gt;   &lt; LENT key   (reads or writes)   RETURN &gt;
 * </pre>
 *
 * <p>The access stays at the head of its queue meanwhile, which keeps the order. If the target
 * lends nothing, for whatever reason, or the transfer fails, it goes in frames, and so gets the
 * usual denials.
 */
final class Loans {
  /** Below this, the round trip and two registrations cost more than copying. */
  private static final long LEAST_BYTES = 128 * 1024;

  /** What an access at the head of its queue is to do. */
  enum Next {
    WAIT,
    END,
    TAKE_FRAMES
  }

  /** The target's side. */
  static final class Lent {
    private final long region;

    /** Keeps the memory reachable. */
    private final Span part = new Span();

    private RemoteLane.@Nullable Exposure exposure;
    private boolean writes;
    boolean isUntold = true;

    private Lent(long region) {
      this.region = region;
    }
  }

  /** The origin's side. */
  final class Borrowed implements BulkLane.Transfer {
    private final Peer peer;
    private final Operation operation;
    private final boolean writes;
    private boolean isMoving;
    private Next next = Next.WAIT;

    private Borrowed(Peer peer, Operation operation, boolean writes) {
      this.peer = peer;
      this.operation = operation;
      this.writes = writes;
    }

    boolean isFor(Operation other) {
      return operation.equals(other);
    }

    @Override
    public boolean isWrite() {
      return writes;
    }

    @Override
    public Span local() {
      return operation.buffer;
    }

    @Override
    public long remoteKey() {
      return BulkLane.NO_KEY;
    }

    @Override
    public long from() {
      return 0;
    }

    @Override
    public long to() {
      return operation.length;
    }

    @Override
    public void finished(boolean moved) {
      isMoving = false;
      next = moved ? Next.END : Next.TAKE_FRAMES;
      outbox.control(peer, Frames.RETURN, 0, 0);
    }
  }

  private final Outbox outbox;
  private final Regions regions;
  private final News news;
  private final Set<Lent> all = new HashSet<>();

  Loans(Outbox outbox, Regions regions, News news) {
    this.outbox = outbox;
    this.regions = regions;
    this.news = news;
  }

  // The origin's side.

  /**
   * Advances a put or a get. Unless it is to wait, {@link #forget} must follow when it leaves the
   * queue.
   */
  Next advance(Peer peer, Operation operation, Access access) {
    Borrowed loan = peer.borrowed;
    if (loan != null) {
      return loan.next == Next.WAIT && !loan.isMoving && peer.unreachable != null
          ? Next.TAKE_FRAMES
          : loan.next;
    }
    if (operation.length < LEAST_BYTES
        || operation.moved > 0
        || operation.buffer.isCloseable()
        || peer.remoteLaneFor(operation.buffer) == null) {
      return Next.TAKE_FRAMES;
    }
    // Like any access, it may pass no request that is still being answered.
    if (!peer.requests.isEmpty()) {
      return Next.WAIT;
    }
    boolean writes = access.kind() == Access.Kind.PUT;
    Offer outcome =
        outbox.offerWords(
            peer,
            Frames.BORROW,
            access.key(),
            access.offset(),
            operation.length,
            writes ? 1 : 0,
            0);
    if (outcome == Offer.ACCEPTED) {
      peer.borrowed = new Borrowed(peer, operation, writes);
    }
    return outcome == Offer.CLOSED ? Next.TAKE_FRAMES : Next.WAIT;
  }

  static void forget(Peer peer) {
    peer.borrowed = null;
  }

  /** Like the two below, returns false if no correct peer could have sent the frame. */
  boolean onLent(Peer peer, byte @Nullable [] key) {
    Borrowed loan = peer.borrowed;
    if (loan == null || loan.isMoving || loan.next != Next.WAIT) {
      return peer.unreachable != null;
    }
    RemoteLane lane = peer.remoteLaneFor(loan.local());
    if (key == null) {
      loan.next = Next.TAKE_FRAMES;
    } else if (lane == null) {
      loan.finished(/* moved= */ false);
    } else {
      loan.isMoving = true;
      lane.start(loan, key);
    }
    return true;
  }

  // The target's side.

  boolean onBorrow(Peer peer, long region, long offset, long length, boolean writes) {
    if (peer.lent != null) {
      return false;
    }
    Lent loan = new Lent(region);
    loan.writes = writes;
    regions.lend(region, offset, length, writes, loan.part);
    peer.lent = loan;
    all.add(loan);
    flush(peer);
    outbox.remember(peer);
    return true;
  }

  /** Answers a peer's wish to borrow if that is still to do, and counts the frames. */
  int flush(Peer peer) {
    Lent loan = peer.lent;
    if (loan == null || !loan.isUntold) {
      return 0;
    }
    RemoteLane lane = loan.part.length() == 0 ? null : peer.remoteLaneFor(loan.part);
    if (loan.exposure == null && lane != null) {
      loan.exposure = lane.expose(loan.part, loan.writes);
    }
    Span key = loan.exposure == null ? new Span() : Span.of(loan.exposure.key());
    if (outbox.offer(peer, Frames.LENT, 0, 0, key, 0, (int) key.length()) == Offer.FULL) {
      return 0;
    }
    loan.isUntold = false;
    if (loan.exposure == null) {
      takeBack(peer);
    }
    return 1;
  }

  boolean onReturn(Peer peer) {
    boolean wasLent = peer.lent != null && !peer.lent.isUntold;
    takeBack(peer);
    news.happened();
    return wasLent;
  }

  /** Ends the loan to a peer, if there is one. */
  void takeBack(Peer peer) {
    Lent loan = peer.lent;
    if (loan != null) {
      peer.lent = null;
      all.remove(loan);
      if (loan.exposure != null) {
        loan.exposure.close();
      }
    }
  }

  boolean isIdle() {
    return all.isEmpty();
  }

  boolean isLent(long region) {
    return !all.isEmpty() && all.stream().anyMatch(loan -> loan.region == region);
  }
}

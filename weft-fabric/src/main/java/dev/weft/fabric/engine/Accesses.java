package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import org.jspecify.annotations.Nullable;

/**
 * The origin's side of remote access. Accesses leave in order, from the same queue as sends, so a
 * message that follows a put finds its data in place. A put is done when it has left. Every other
 * access is a request, and the target answers those in order, so they need no ids.
 *
 * <pre>
 *  put             PUT &gt; PUT &gt; ...
 *  get             REQUEST &gt;   &lt; GOT &lt; GOT ... &lt; ANSWER
 *  atomic, flush   REQUEST &gt;   &lt; ANSWER
 * </pre>
 */
final class Accesses {
  /** The most requests that may await their answers from one peer, which must hold them. */
  static final int WINDOW = 64;

  private final Outbox outbox;
  private final Sleepers sleepers;
  private final Loans loans;
  private int unanswered;

  Accesses(Outbox outbox, Loans loans, Sleepers sleepers) {
    this.loans = loans;
    this.outbox = outbox;
    this.sleepers = sleepers;
  }

  boolean isIdle() {
    return unanswered == 0;
  }

  /** Returns false if the operation must stay at the head of its queue, to be tried again. */
  boolean trySend(Peer peer, Operation operation, Access access) {
    Loans.Next next = loans.advance(peer, operation, access);
    if (next == Loans.Next.WAIT
        || (next == Loans.Next.TAKE_FRAMES && !sendInFrames(peer, operation, access))) {
      return false;
    }
    Loans.forget(peer);
    if (next == Loans.Next.END) {
      end(operation, null);
    }
    return true;
  }

  private boolean sendInFrames(Peer peer, Operation operation, Access access) {
    Link link = peer.openLink();
    if (link != null && access.kind() == Access.Kind.PUT) {
      return put(peer, link, operation, access);
    }
    if (link != null && peer.requests.size() == WINDOW) {
      return false;
    }
    long operand = access.kind() == Access.Kind.GET ? operation.length : access.operand();
    Offer outcome =
        outbox.offerWords(
            peer,
            Frames.REQUEST,
            access.key(),
            access.offset(),
            access.kind().code,
            operand,
            access.expected());
    if (outcome == Offer.ACCEPTED) {
      operation.place = Operation.REQUESTED;
      peer.requests.addLast(operation);
      unanswered++;
    } else if (outcome == Offer.CLOSED) {
      end(operation, peer.unreachable);
    }
    return outcome != Offer.FULL;
  }

  private boolean put(Peer peer, Link link, Operation put, Access access) {
    try {
      while (put.moved < put.length && peer.unreachable == null) {
        int length = (int) Math.min(put.length - put.moved, link.chunkBytes());
        if (outbox.offer(
                peer,
                Frames.PUT,
                access.key(),
                access.offset() + put.moved,
                put.buffer,
                put.moved,
                length)
            == Offer.FULL) {
          return false;
        }
        put.moved += length;
      }
    } catch (IllegalStateException arenaClosed) {
      put.fail(Failure.of(Failure.Kind.BUFFER_FREED, peer.id));
    }
    end(put, peer.unreachable);
    return true;
  }

  boolean onGot(Peer peer, Span payload) {
    Operation get = peer.requests.peekFirst();
    if (get == null || payload.length() > get.length - get.moved) {
      return false;
    }
    try {
      payload.copyTo(0, get.buffer, get.moved, payload.length());
    } catch (IllegalStateException arenaClosed) {
      get.fail(Failure.of(Failure.Kind.BUFFER_FREED, peer.id));
    }
    get.moved += payload.length();
    return true;
  }

  boolean onAnswer(Peer peer, long status, long value) {
    Operation request = peer.requests.peekFirst();
    Failure denial = Denial.failure(status, peer.id);
    if (request == null
        || (denial == null && (status != Denial.NONE || request.moved < request.length))) {
      return false;
    }
    peer.requests.removeFirst();
    unanswered--;
    request.signature = value;
    end(request, denial);
    return true;
  }

  void onGone(Peer peer, Failure cause) {
    for (; !peer.requests.isEmpty(); unanswered--) {
      end(peer.requests.removeFirst(), cause);
    }
  }

  private void end(Operation operation, @Nullable Failure failure) {
    if (failure != null) {
      operation.fail(failure);
    }
    sleepers.complete(operation);
  }
}

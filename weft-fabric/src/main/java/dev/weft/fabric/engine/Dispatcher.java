package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.TransportListener;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks each arriving frame, and hands it to the part of the protocol that it is for. */
final class Dispatcher implements TransportListener {
  private final long self;
  private final Peers peers;
  private final Budget budget;
  private final Receiver receiver;
  private final Rendezvous rendezvous;
  private final Surroundings surroundings;
  private final long headerLimit;
  private final long[] words = new long[Frames.EXTRA_WORDS];
  private final Span wordSpan = Span.of(words);

  Dispatcher(
      long self,
      Peers peers,
      Budget budget,
      Receiver receiver,
      Rendezvous rendezvous,
      Surroundings surroundings,
      long headerLimit) {
    this.self = self;
    this.peers = peers;
    this.budget = budget;
    this.receiver = receiver;
    this.rendezvous = rendezvous;
    this.surroundings = surroundings;
    this.headerLimit = headerLimit;
  }

  @Override
  public void onFrame(long source, int control, long word0, long word1, Span payload) {
    Peer peer = peers.get(source);
    if (peer.gone != null) {
      return;
    }
    if (control == Frames.EAGER && budget.charge(peer, Frames.cost(payload.length()))) {
      receiver.onEager(peer, word0, word1, payload);
    } else if (!dispatch(peer, control, word0, word1, payload)) {
      expel(peer, "broke the protocol with a frame of kind " + (control & Frames.KIND_MASK));
    }
  }

  /** Returns false if no correct peer could have sent the frame. */
  private boolean dispatch(Peer peer, int control, long word0, long word1, Span payload) {
    int kind = control & Frames.KIND_MASK;
    if (kind == Frames.ANNOUNCE || kind == Frames.PULL) {
      if (payload.length() != Frames.EXTRA_BYTES) {
        return false;
      }
      payload.copyTo(0, wordSpan, 0, Frames.EXTRA_BYTES);
    }
    return switch (kind) {
      case Frames.ANNOUNCE -> {
        if (words[1] < 0) {
          yield false;
        }
        receiver.onAnnounce(peer, control, word0, word1, words[0], words[1], words[2]);
        if (receiver.headerCount() > headerLimit) {
          expel(peer, flooding());
        }
        yield true;
      }
      case Frames.PULL ->
          rendezvous.onPull(
              peer, word0, word1, words[0], words[1], words[2], (control & Frames.LAST) != 0);
      case Frames.DATA -> rendezvous.onData(peer, word0, word1, payload);
      case Frames.WRITTEN, Frames.LOST ->
          rendezvous.onAccountedFor(peer, word0, word1, kind == Frames.LOST);
      case Frames.CREDIT -> {
        peer.credit += word0;
        yield word0 > 0;
      }
      case Frames.CANCEL -> {
        receiver.onCancel(peer, word0, word1);
        yield true;
      }
      case Frames.CANCELLED, Frames.REFUSED ->
          rendezvous.onGivenBack(peer, word0, kind == Frames.REFUSED);
      case Frames.GOODBYE -> {
        lose(peer, Failure.of(Failure.Kind.PEER_CLOSED, peer.id));
        yield true;
      }
      case Frames.LEAVING -> {
        receiver.onSilent(peer, Failure.of(Failure.Kind.PEER_CLOSED, peer.id));
        yield true;
      }
      case Frames.GREETING -> true;
      default -> false;
    };
  }

  private String flooding() {
    return String.format(
        Locale.ROOT,
        "sent one message too many: %,d that are not buffered are waiting here for their receives, which is the limit (%s)",
        headerLimit,
        Setting.HEADER_LIMIT.flag());
  }

  private void expel(Peer peer, String what) {
    surroundings.onFault(peer.id, what);
    // The last chance of a link, without which the peer could not be told of room or of a close.
    peers.link(peer);
    lose(peer, new Failure(Failure.Kind.PEER_MISBEHAVED, peer.id, what));
  }

  /** Fails all that waits for a peer. Frames queued for it fail as they are next offered. */
  void lose(Peer peer, Failure cause) {
    peer.gone = cause;
    peer.unreachable = cause;
    receiver.onSilent(peer, cause);
    rendezvous.onGone(peer, cause);
  }

  /** After this the protocol's state cannot be trusted, and an operation may never end. */
  void onCrash(Throwable crash) {
    surroundings.onFault(self, "failed in the middle of the protocol: " + crash);
  }

  @Override
  public void onCorruption(String what) {
    surroundings.onFault(self, "found " + what);
  }

  @Override
  public @Nullable Link linkTo(long peer) {
    // A peer that takes no more frames may still be waiting for room to send its own.
    Peer found = peers.get(peer);
    return found.link != null ? found.link : peers.link(found);
  }
}

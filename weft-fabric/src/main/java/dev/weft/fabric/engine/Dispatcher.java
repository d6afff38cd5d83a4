package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.RemoteLane;
import dev.weft.fabric.transport.TransportListener;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks each arriving frame, and hands it to the part of the protocol that it is for. */
final class Dispatcher implements TransportListener {
  private static final int MOST_UNREAD_ANSWERS = 1_000_000;

  private final Protocol protocol;
  private final Peers peers;
  private final Rendezvous rendezvous;
  private final Contacts contacts;
  private final long headerLimit;
  private final long[] words = new long[Frames.EXTRA_WORDS];
  private final Span wordSpan = Span.of(words);

  Dispatcher(Protocol protocol, Contacts contacts, long headerLimit) {
    this.protocol = protocol;
    this.peers = protocol.peers;
    this.rendezvous = protocol.rendezvous;
    this.contacts = contacts;
    this.headerLimit = headerLimit;
  }

  @Override
  public void onFrame(long source, int control, long word0, long word1, Span payload) {
    Peer peer = peers.get(source);
    if (peer.gone != null || control == Link.BETWEEN_TRANSPORTS) {
      return;
    }
    peer.framesConsumed += Frames.isCounted(control) ? 1 : 0;
    int kind = control & Frames.KIND_MASK;
    if (kind == Frames.EAGER && protocol.budget.charge(peer, Frames.cost(payload.length()))) {
      protocol.receiver(control).onEager(peer, word0, word1, payload);
    } else if (!dispatch(peer, control, word0, word1, payload)) {
      contacts.expel(peer, "broke the protocol with a frame of kind " + kind);
    }
    if (peer.inBacklog && peer.controls.size() > Math.max(headerLimit, MOST_UNREAD_ANSWERS)) {
      contacts.expel(peer, "goes on sending, and reads none of the answers");
    }
  }

  /** Returns false if no correct peer could have sent the frame. */
  private boolean dispatch(Peer peer, int control, long word0, long word1, Span payload) {
    int kind = control & Frames.KIND_MASK;
    if (Frames.hasExtraWords(kind)) {
      int mostBytes = Frames.EXTRA_BYTES + (kind == Frames.ANNOUNCE ? RemoteLane.MAX_KEY_BYTES : 0);
      if (payload.length() < Frames.EXTRA_BYTES || payload.length() > mostBytes) {
        return false;
      }
      payload.copyTo(0, wordSpan, 0, Frames.EXTRA_BYTES);
    }
    return switch (kind) {
      case Frames.ANNOUNCE ->
          onAnnounce(peer, control, word0, word1, Frames.keyIn(payload, Frames.EXTRA_BYTES));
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
        protocol.receiver(control).onCancel(peer, word0, word1, (control & Frames.LAST) != 0);
        yield true;
      }
      case Frames.CANCELLED, Frames.REFUSED ->
          rendezvous.onGivenBack(peer, word0, kind == Frames.REFUSED);
      case Frames.GOODBYE -> {
        contacts.lose(peer, Failure.of(Failure.Kind.PEER_CLOSED, peer.id));
        yield true;
      }
      case Frames.LEAVING -> {
        protocol.onSilent(peer, Failure.of(Failure.Kind.PEER_CLOSED, peer.id));
        yield true;
      }
      case Frames.GREETING -> {
        contacts.onGreeting(peer, word0);
        yield word0 >= 0;
      }
      case Frames.MORE -> {
        protocol.window.onMore(
            peer,
            peer.headers >= HeaderWindow.SIZE
                && (protocol.tagged.awaits(peer) || protocol.untagged.awaits(peer)));
        yield true;
      }
      case Frames.GO_ON -> {
        HeaderWindow.onGoOn(peer);
        yield true;
      }
      case Frames.PUT -> {
        protocol.regions.onPut(peer, word0, word1, payload);
        yield true;
      }
      case Frames.REQUEST ->
          protocol.regions.onRequest(peer, word0, word1, words[0], words[1], words[2]);
      case Frames.GOT -> protocol.accesses.onGot(peer, payload);
      case Frames.ANSWER -> protocol.accesses.onAnswer(peer, word0, word1);
      case Frames.BORROW -> protocol.loans.onBorrow(peer, word0, word1, words[0], words[1] != 0);
      case Frames.LENT ->
          payload.length() <= RemoteLane.MAX_KEY_BYTES
              && protocol.loans.onLent(peer, Frames.keyIn(payload, 0));
      case Frames.RETURN -> protocol.loans.onReturn(peer);
      case Frames.NOTE -> protocol.notes.onFrame(peer, word0, word1, payload);
      default -> false;
    };
  }

  private boolean onAnnounce(
      Peer peer, int control, long tag, long signature, byte @Nullable [] remoteKey) {
    if (words[1] < 0) {
      return false;
    }
    protocol
        .receiver(control)
        .onAnnounce(peer, control, tag, signature, words[0], words[1], words[2], remoteKey);
    if (protocol.store.headerCount() > headerLimit) {
      Peer flooder = Collections.max(peers.all(), Comparator.comparingInt(it -> it.headers));
      contacts.expel(flooder, flooding());
    }
    return true;
  }

  private String flooding() {
    return String.format(
        Locale.ROOT,
        "sent one message too many: %,d that are not buffered are waiting here for their receives, which is the limit (%s)",
        headerLimit,
        Setting.HEADER_LIMIT.flag());
  }

  @Override
  public void onLink(long peer, Link link) {
    contacts.onLink(peers.get(peer), link);
  }

  @Override
  public void onLost(long peer, Loss loss) {
    contacts.onLost(peers.get(peer), loss);
  }

  @Override
  public void onContact() {
    protocol.sleepers.news.ofContact();
  }

  @Override
  public void onCorruption(String what) {
    contacts.onFault("found " + what);
  }
}

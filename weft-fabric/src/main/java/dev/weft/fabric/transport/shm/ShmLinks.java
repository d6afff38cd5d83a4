package dev.weft.fabric.transport.shm;

import dev.weft.fabric.linux.Epoll;
import dev.weft.fabric.linux.Host;
import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The links of one inbox's owner: who sits where, and who has gone. */
final class ShmLinks {
  private final long self;
  private final Libc libc;
  private final ShmAddress own;
  private final Seats seats;
  private final InboxReader reader;
  private final Epoll epoll;
  private final SingleCopy singleCopy;

  private final List<ShmLink> all = new ArrayList<>();
  private final Map<Long, ShmLink> byPeer = new HashMap<>();
  private final Map<Integer, ShmLink> byDoorbell = new HashMap<>();
  private final @Nullable ShmLink[] bySeat;

  /** Links that have ended, whose peers' last frames may still be in the inbox. */
  private final ArrayDeque<ShmLink> fading = new ArrayDeque<>();

  ShmLinks(
      long self,
      Libc libc,
      ShmAddress own,
      InboxReader reader,
      Epoll epoll,
      SingleCopy singleCopy) {
    this.self = self;
    this.libc = libc;
    this.own = own;
    this.seats = new Seats(own.base(), own.layout());
    this.reader = reader;
    this.epoll = epoll;
    this.singleCopy = singleCopy;
    this.bySeat = new ShmLink[own.layout().seats()];
  }

  /** Makes the first contact with a peer, which will want a seat here for its answers. */
  ShmLink connect(long peer, ShmAddress address) throws IOException {
    if (all.size() >= bySeat.length) {
      throw new IOException(crowd("this endpoint", bySeat.length));
    }
    return open(peer, address);
  }

  /** Opens a link. If that fails, the link is reported lost like any other. */
  private ShmLink open(long peer, ShmAddress address) {
    ShmLink link = new ShmLink(peer, address, singleCopy);
    all.add(link);
    byPeer.put(peer, link);
    try {
      attach(link, PeerInbox.open(libc, address));
    } catch (IOException failure) {
      boolean gone =
          failure instanceof NoSuchFileException || Host.hasLetGo(address.pid(), address.memory());
      end(
          link,
          gone
              ? new Loss(Loss.Kind.LEFT, "")
              : new Loss(Loss.Kind.UNREACHABLE, String.valueOf(failure.getMessage())));
    }
    return link;
  }

  private void attach(ShmLink link, PeerInbox inbox) throws IOException {
    try {
      epoll.add(inbox.doorbell(), Epoll.NOTHING);
      int seat = new Seats(inbox.base(), link.address.layout()).take(self, own);
      if (seat == Seats.NONE) {
        throw new IOException(crowd("it", link.address.layout().seats()));
      }
      link.open(inbox, seat);
      byDoorbell.put(inbox.doorbell(), link);
    } catch (IOException failure) {
      epoll.remove(inbox.doorbell());
      inbox.close();
      throw failure;
    }
  }

  private static String crowd(String who, int limit) {
    return String.format(
        Locale.ROOT,
        "%s has %,d peers over shared memory, which is the limit (set %s to tcp for more)",
        who,
        limit,
        Setting.TRANSPORT.key());
  }

  /** The link to whoever sits in a seat, or null if nobody does. */
  @Nullable ShmLink at(int seat, TransportListener listener) {
    ShmLink link = seat >= 0 && seat < bySeat.length ? bySeat[seat] : null;
    return link != null || !seats.isTaken(seat) ? link : meet(seat, listener);
  }

  private @Nullable ShmLink meet(int seat, TransportListener listener) {
    long peer = seats.peer(seat);
    ShmLink link = byPeer.get(peer);
    if (link == null) {
      try {
        link = open(peer, ShmAddress.decode(seats.address(seat)));
      } catch (IOException malformed) {
        return null;
      }
      listener.onLink(peer, link);
      if (link.loss != null && !link.hasEnded()) {
        // No frame can tell the peer, which may now wait for ever.
        listener.onCorruption(
            "no way to answer process " + link.address.pid() + ": " + link.loss.detail());
      }
    }
    link.seat = seat;
    bySeat[seat] = link;
    return link;
  }

  /** Ends the links whose doorbells have lost their owners, and counts them. */
  int noticeHangUps() {
    int ended = 0;
    for (int i = epoll.poll() - 1; i >= 0; i--) {
      ShmLink link = byDoorbell.remove(epoll.ready(i));
      if (link != null) {
        epoll.remove(epoll.ready(i));
        end(link, link.isOpen() ? death(link) : new Loss(Loss.Kind.CLOSED, ""));
        ended++;
      }
    }
    return ended;
  }

  private static Loss death(ShmLink link) {
    return new Loss(Loss.Kind.DIED, "process " + link.address.pid() + " has ended");
  }

  private void end(ShmLink link, Loss loss) {
    link.close();
    link.loss = loss;
    link.tailAtLoss = reader.tailPosition();
    fading.addLast(link);
  }

  boolean anyFading() {
    return !fading.isEmpty();
  }

  /** Whether the last frame of a link that has ended has been read. */
  boolean hasLossToReport() {
    return anyFading() && reader.hasReached(fading.getFirst().tailAtLoss);
  }

  void reportLoss(TransportListener listener) {
    ShmLink link = fading.removeFirst();
    Loss loss = Objects.requireNonNull(link.loss);
    if (link.hasEnded()) {
      forget(link);
      freeUnusedSeats();
    }
    // One that wrote here and was gone before it could be answered did not wait to say goodbye.
    boolean heard = link.seat != Seats.NONE;
    listener.onLost(link.peer, heard && loss.kind() == Loss.Kind.LEFT ? death(link) : loss);
  }

  private void forget(ShmLink link) {
    all.remove(link);
    byPeer.remove(link.peer);
    if (link.seat != Seats.NONE) {
      bySeat[link.seat] = null;
      seats.free(link.seat);
    }
  }

  /** Frees the seats of writers that went before their first frame, and so were never met. */
  private void freeUnusedSeats() {
    for (int seat = 0; seat < bySeat.length; seat++) {
      // Only once the writer has gone does an empty inbox show that it left no frame.
      if (bySeat[seat] == null && seats.isTaken(seat) && hasGone(seat) && reader.isDrained()) {
        seats.free(seat);
      }
    }
  }

  private boolean hasGone(int seat) {
    try {
      ShmAddress writer = ShmAddress.decode(seats.address(seat));
      return Host.hasLetGo(writer.pid(), writer.memory());
    } catch (IOException malformed) {
      return false;
    }
  }

  /**
   * Skips the next slot, which is claimed and not published, if its claimant is dead. A writer
   * states its intent before it claims and keeps it until it has published, so the claimant is
   * among those with that intent. If they have all gone and there is still no frame, none will
   * come.
   */
  boolean skipDeadClaim(TransportListener listener) {
    long shortest = 0;
    for (int seat = 0; seat < bySeat.length; seat++) {
      long intent = seats.intent(seat);
      if (reader.isNext(intent)) {
        ShmLink link = at(seat, listener);
        if (link == null || !link.hasEnded()) {
          return false;
        }
        if (shortest == 0 || reader.unitsUpTo(intent) < reader.unitsUpTo(shortest)) {
          shortest = intent;
        }
      }
    }
    if (shortest == 0 || reader.hasFrame()) {
      return false;
    }
    reader.skip(shortest);
    return true;
  }

  /** Returns false if some link that was full is worth trying again. */
  boolean arm() {
    boolean idle = true;
    for (int i = 0; i < all.size(); i++) {
      idle &= all.get(i).arm();
    }
    return idle;
  }

  void close() {
    all.forEach(ShmLink::close);
  }
}

package dev.weft.fabric.transport.library;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one link on the library, both ways. They are numbered, since libraries finish
 * receives in no fixed order. A window bounds those that are not acknowledged, since a library
 * would hold any number for a process that takes none.
 */
final class Sequence {
  static final int WINDOW = 64;

  /**
   * A frame that came before its turn. It is copied, so that it keeps no slot from the one that is
   * due.
   */
  private record Early(int control, long word0, long word1, Span payload) {}

  private final Hub hub;
  private final LibraryLink link;

  /** Messages that the library has been too busy to take. */
  private final ArrayDeque<Slot> unsent = new ArrayDeque<>();

  private final Map<Long, Early> early = new HashMap<>();
  private final Span payload = new Span();
  private @Nullable Hello other;
  private long route;
  private long sent;
  private long acknowledged;
  private long received;

  /** The latest {@link #received} that the peer has been told. */
  private long told;

  Sequence(Hub hub, LibraryLink link) {
    this.hub = hub;
    this.link = link;
  }

  void connect(Hello hello) throws IOException {
    route = hub.nic.connect(hello.address());
    other = hello;
  }

  boolean isConnected() {
    return other != null;
  }

  long route() {
    return route;
  }

  void disconnect() {
    dropUnsent();
    if (other != null && !hub.isStopped) {
      hub.nic.disconnect(route);
    }
    other = null;
  }

  void dropUnsent() {
    while (!unsent.isEmpty()) {
      onLeft(unsent.removeFirst());
    }
  }

  long sent() {
    return sent;
  }

  long acknowledged() {
    return acknowledged;
  }

  long received() {
    return received;
  }

  boolean hasRoom() {
    return sent - acknowledged < WINDOW;
  }

  /** Takes a whole frame, or none of it and returns false. */
  boolean offer(int control, long word0, long word1, Span data, long from, int length) {
    Slot slot = hasRoom() ? hub.slots.take() : null;
    if (slot == null) {
      return false;
    }
    try {
      data.copyTo(from, slot.room, 0, length);
    } catch (RuntimeException refused) {
      hub.slots.giveBack(slot);
      throw refused;
    }
    slot.setFrame(control, word0, word1, length);
    send(slot, sent++);
    return true;
  }

  /** Sends a message without a frame, to see whether it arrives. */
  boolean probe() {
    return offer(Link.BETWEEN_TRANSPORTS, 0, 0, payload, 0, 0);
  }

  boolean owesAcknowledgement() {
    return received - told >= WINDOW / 2;
  }

  /** Returns false if there is no slot for it. */
  boolean acknowledge() {
    Slot slot = hub.slots.take();
    if (slot != null) {
      slot.setFrame(Link.BETWEEN_TRANSPORTS, 0, 0, 0);
      send(slot, Slot.UNSEQUENCED);
    }
    return slot != null;
  }

  /** The count for an acknowledgement that goes another way. */
  long tell() {
    told = received;
    return told;
  }

  private void send(Slot slot, long sequence) {
    slot.setEnvelope(this, Objects.requireNonNull(other), sequence, tell());
    hub.outstanding++;
    if (!unsent.isEmpty() || !hub.nic.send(route, slot)) {
      unsent.addLast(slot);
      link.addChore();
    }
  }

  boolean hasUnsent() {
    return !unsent.isEmpty();
  }

  void flush() {
    while (!unsent.isEmpty() && hub.nic.send(route, unsent.getFirst())) {
      unsent.removeFirst();
    }
  }

  void onLeft(Slot slot) {
    hub.outstanding--;
    hub.slots.giveBack(slot);
  }

  void onFailure(String why) {
    link.onFailure(why);
  }

  /** Returns false if no correct peer could have said so. */
  boolean onAcknowledged(long count) {
    if (count > sent) {
      return false;
    }
    acknowledged = Math.max(acknowledged, count);
    return true;
  }

  /**
   * Delivers a message's frame if it is due, or keeps it. Returns false if no correct peer could
   * have sent it.
   */
  boolean onMessage(Slot slot, TransportListener listener) {
    long sequence = slot.sequence();
    if (!onAcknowledged(slot.received())) {
      return false;
    }
    if (sequence == received) {
      payload.slice(slot.room, 0, slot.payloadBytes());
      deliver(slot.control(), slot.word0(), slot.word1(), payload, listener);
    } else if (sequence > received && sequence < received + WINDOW) {
      Span copy = Span.of(new byte[slot.payloadBytes()]);
      slot.room.copyTo(0, copy, 0, copy.length());
      early.put(sequence, new Early(slot.control(), slot.word0(), slot.word1(), copy));
    } else {
      return sequence == Slot.UNSEQUENCED;
    }
    return true;
  }

  boolean hasFrameDue() {
    return !early.isEmpty() && early.containsKey(received);
  }

  /** Delivers the frame that {@link #hasFrameDue} saw. */
  void deliverDue(TransportListener listener) {
    Early frame = Objects.requireNonNull(early.remove(received));
    deliver(frame.control, frame.word0, frame.word1, frame.payload, listener);
  }

  private void deliver(int control, long word0, long word1, Span data, TransportListener listener) {
    received++;
    if (control != Link.BETWEEN_TRANSPORTS) {
      listener.onFrame(link.peer, control, word0, word1, data);
    }
  }
}

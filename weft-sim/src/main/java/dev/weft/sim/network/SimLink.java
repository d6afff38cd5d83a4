package dev.weft.sim.network;

import dev.weft.fabric.memory.Scratch;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.TransportListener;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of a connection. */
final class SimLink implements Link {
  final SimTransport owner;
  final long peer;
  final SimLane lane = new SimLane(this);

  /** The other end, once the connection is open. */
  @Nullable SimLink far;

  /** Whether the engine has it. */
  boolean isKnown;

  /** Whether its end is on the way to its owner, or has been reported. */
  boolean isEnding;

  /** Nothing arrives before this, so frames keep their order. */
  private long notBeforeNanos;

  private int unread;
  private boolean hasBeenFull;

  SimLink(SimTransport owner, long peer) {
    this.owner = owner;
    this.peer = peer;
  }

  @Override
  public Offer offer(int control, long word0, long word1, Span payload, long from, int length) {
    owner.enter();
    Network network = owner.network;
    SimLink receiver = far;
    if (receiver == null || isEnding || unread == network.sizes.frames()) {
      hasBeenFull = true;
      return Offer.FULL;
    }
    Span copy = new Scratch().resize(length);
    payload.copyTo(from, copy, 0, length);
    unread++;
    owner.uses++;
    network.countFrame();
    network.scheduler.record(((control * 31L + word0) * 31 + length) * 31 + peer);
    send(
        listener -> {
          onRead();
          listener.onFrame(owner.id, control, word0, word1, copy);
        });
    return Offer.ACCEPTED;
  }

  /** Has something arrive at the far end, behind all that has been sent. */
  void send(Consumer<TransportListener> arrival) {
    SimTransport receiver = Objects.requireNonNull(far).owner;
    owner.network.scheduler.at(nextArrivalNanos(), () -> receiver.deliver(arrival));
  }

  long nextArrivalNanos() {
    holdFor(owner.network.latencyNanos() + owner.weather.delayNanos());
    return notBeforeNanos;
  }

  void holdFor(long nanos) {
    notBeforeNanos = Math.max(notBeforeNanos, owner.network.scheduler.now() + nanos);
  }

  private void onRead() {
    unread--;
    onRoom();
  }

  void onRoom() {
    if (hasBeenFull) {
      hasBeenFull = false;
      owner.onRoom();
    }
  }

  /** Tells the far end, after the last frame, that this one is gone. */
  void hangUp() {
    SimLink other = far;
    if (other != null && !isEnding) {
      isEnding = true;
      send(listener -> other.lose(listener, Loss.Kind.DIED));
    }
  }

  /** As over TCP, a link that ends with no goodbye before it looks like a death. */
  void lose(TransportListener listener, Loss.Kind kind) {
    isEnding = true;
    listener.onLost(peer, new Loss(kind, ""));
  }

  @Override
  public int maxPayloadBytes() {
    return owner.network.sizes.payloadBytes();
  }

  @Override
  public int chunkBytes() {
    return maxPayloadBytes();
  }

  @Override
  public int eagerBytes() {
    return owner.network.sizes.eagerBytes();
  }

  @Override
  public @Nullable BulkLane bulk() {
    return owner.network.sizes.hasSingleCopy() ? lane : null;
  }

  @Override
  public String route() {
    return owner.name();
  }
}

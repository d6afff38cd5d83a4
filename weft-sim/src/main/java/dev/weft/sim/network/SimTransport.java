package dev.weft.sim.network;

import dev.weft.fabric.platform.Sleeper;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.PeerId;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import dev.weft.sim.kernel.Scheduler;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One endpoint's part of the network. It wakes a thread only if it was armed, as a real transport
 * does, so a wake-up that the engine could lose is lost here.
 */
public final class SimTransport implements Transport {
  /** Far longer than any nap of a thread that is going to poll. */
  private static final long NEGLECT_NANOS = 500_000_000;

  final Network network;
  final long id;
  final Network.Weather weather;

  private final Scheduler scheduler;
  private final Map<Long, SimLink> links = new LinkedHashMap<>();

  /** What has arrived, as calls of the engine. */
  private final Deque<Consumer<TransportListener>> inbox = new ArrayDeque<>();

  private final Bed bed = new Bed();

  /** How often the engine has polled, or had a frame accepted. */
  long uses;

  private boolean isWatched;
  private int unannounced;
  private boolean hasNewRoom;
  private boolean isArmed;
  private boolean isSealed;
  private boolean isClosed;

  SimTransport(Network network, long id, Network.Weather weather) {
    this.network = network;
    this.id = id;
    this.weather = weather;
    scheduler = network.scheduler;
  }

  void enter() {
    scheduler.checkTurn();
    weather.interrupt();
  }

  /** Holds up what is sent to a peer from now on, for so long. */
  public void hold(long peer, long nanos) {
    if (peer != id) {
      linkTo(peer).holdFor(nanos);
    }
  }

  private SimLink linkTo(long peer) {
    return links.computeIfAbsent(peer, _ -> new SimLink(this, peer));
  }

  @Override
  public String name() {
    return "simulation";
  }

  @Override
  public byte[] address() {
    return new byte[0];
  }

  @Override
  public Link connect(long peer, byte[] address) {
    enter();
    SimLink link = linkTo(peer);
    link.isKnown = true;
    // Otherwise the peer has been quicker, and its connection serves.
    if (link.far == null) {
      scheduler.at(
          scheduler.now() + network.latencyNanos() + weather.delayNanos(), () -> shakeHands(link));
    }
    return link;
  }

  private void shakeHands(SimLink link) {
    if (isClosed || link.far != null) {
      return;
    }
    network.countConnection();
    SimTransport other = network.find(link.peer);
    // One that is sealed still completes a connection that it has asked for itself.
    if (other == null || other.isClosed || (other.isSealed && !other.linkTo(id).isKnown)) {
      deliver(listener -> link.lose(listener, Loss.Kind.LEFT));
      return;
    }
    SimLink far = other.linkTo(id);
    link.far = far;
    far.far = link;
    link.onRoom();
    far.onRoom();
    if (!far.isKnown) {
      other.announce(far);
    }
  }

  private void announce(SimLink link) {
    unannounced++;
    deliver(
        listener -> {
          unannounced--;
          if (!link.isKnown) {
            link.isKnown = true;
            listener.onLink(link.peer, link);
          }
        });
  }

  void deliver(Consumer<TransportListener> arrival) {
    if (!isClosed) {
      inbox.addLast(arrival);
      ring();
    }
  }

  void onRoom() {
    hasNewRoom = true;
    ring();
  }

  private void ring() {
    if (isArmed) {
      bed.ring();
    }
    watch();
  }

  /** An endpoint must take up work whatever its application does, so some thread has to come. */
  private void watch() {
    if (!isWatched) {
      isWatched = true;
      long usesBefore = uses;
      scheduler.at(scheduler.now() + NEGLECT_NANOS, () -> lookIn(usesBefore));
    }
  }

  private void lookIn(long usesBefore) {
    isWatched = false;
    if (isClosed || !hasWork()) {
      return;
    }
    if (uses == usesBefore) {
      network.onFault.accept(
          "Weft has lost a wake-up: an endpoint of rank "
              + PeerId.index(id)
              + " has work, and sleeps");
    } else {
      watch();
    }
  }

  private boolean hasWork() {
    return hasNewRoom || !inbox.isEmpty();
  }

  /** Whether peers may still touch the memory that it has exposed. */
  boolean isOpen() {
    return !isSealed && !isClosed;
  }

  @Override
  public int poll(TransportListener listener) {
    enter();
    uses++;
    Consumer<TransportListener> arrival = inbox.pollFirst();
    if (arrival == null) {
      return 0;
    }
    arrival.accept(listener);
    return 1;
  }

  @Override
  public boolean seemsReady() {
    return !inbox.isEmpty();
  }

  @Override
  public int descriptor() {
    return NO_DESCRIPTOR;
  }

  @Override
  public Sleeper sleeper() {
    return bed;
  }

  @Override
  public long arm() {
    if (scheduler.isOver()) {
      return Long.MAX_VALUE;
    }
    enter();
    boolean hasWork = hasWork();
    hasNewRoom = false;
    isArmed = true;
    return hasWork ? 0 : Long.MAX_VALUE;
  }

  @Override
  public void disarm() {
    isArmed = false;
  }

  @Override
  public void seal() {
    isSealed = true;
  }

  @Override
  public boolean isDrained() {
    return unannounced == 0;
  }

  /** It also serves for the death of the endpoint's process. */
  @Override
  public void close() {
    if (!isClosed && !scheduler.isOver()) {
      isClosed = true;
      inbox.clear();
      links.values().forEach(SimLink::hangUp);
    }
  }

  /** Like a descriptor, it stays readable until a sleep has ended. */
  private final class Bed implements Sleeper {
    private @Nullable Thread sleeping;
    private boolean hasRung;

    @Override
    public void sleep(long timeoutNanos) {
      enter();
      if (!hasRung) {
        sleeping = Thread.currentThread();
        scheduler.park(timeoutNanos);
        sleeping = null;
      }
      hasRung = false;
    }

    void ring() {
      hasRung = true;
      if (sleeping != null) {
        scheduler.unpark(sleeping);
      }
    }

    @Override
    public void wake(Thread thread) {
      if (!scheduler.isOver()) {
        scheduler.checkTurn();
        ring();
      }
    }

    @Override
    public void close() {}
  }
}

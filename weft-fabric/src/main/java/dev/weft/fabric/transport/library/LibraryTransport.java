package dev.weft.fabric.transport.library;

import dev.weft.fabric.linux.Epoll;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Frames and large transfers on a network library, with a TCP connection to each peer as its
 * lifeline. The lifeline does what libraries do unevenly or not at all: it proves the secret,
 * settles crossed connects, tells of a death at once and of a silent host in time, and agrees on
 * the end. So peers know this transport by the lifelines' name and address.
 */
public final class LibraryTransport implements Transport {
  /** A look at the lifelines is a system call, which a poll of the library need not be. */
  private static final int POLLS_A_LOOK = 256;

  /** With no lifeline there can only be a new client, and that is rare. */
  private static final int IDLE_POLLS_A_LOOK = 65_536;

  private final Transport lifelines;
  private final Hub hub;
  private final Epoll epoll;
  private final byte[] address;
  private final Random random = new SecureRandom();
  private final Naps naps = new Naps();
  private final Relay relay = new Relay();
  private final Map<Long, LibraryLink> byPeer = new HashMap<>();
  private final List<@Nullable LibraryLink> byNumber = new ArrayList<>();
  private final ArrayDeque<Integer> freeNumbers = new ArrayDeque<>();
  private int pollsUntilLook;
  private boolean isLibrarysTurn;
  private boolean finishing;
  private boolean areLifelinesFinishing;

  /**
   * Takes over a library's endpoint, even if it throws, and the lifelines' transport if it does
   * not.
   *
   * @param isRequired whether a peer that the library cannot reach is lost, and does not get its
   *     frames over TCP
   */
  public LibraryTransport(
      long self,
      Transport lifelines,
      Nic nic,
      boolean isRequired,
      Settings settings,
      Platform platform,
      Consumer<String> notes)
      throws IOException {
    this.lifelines = lifelines;
    hub = new Hub(self, nic, isRequired, settings, platform, notes);
    try {
      address = nic.address();
      hub.slots.open();
      epoll = watch(lifelines.descriptor(), nic.descriptor());
    } catch (IOException failure) {
      closeLibrary();
      throw failure;
    }
  }

  private static Epoll watch(int lifelines, int library) throws IOException {
    Epoll both = new Epoll();
    try {
      both.add(lifelines, Epoll.READABLE);
      if (library != Nic.NO_DESCRIPTOR) {
        both.add(library, Epoll.READABLE);
      }
      return both;
    } catch (IOException failure) {
      both.close();
      throw failure;
    }
  }

  /** The library's transport and device, for people. */
  public String describe() {
    return hub.nic.describe()
        + (hub.hasRemoteLane ? "" : "; no RDMA, so it copies")
        + (hub.nic.descriptor() == Nic.NO_DESCRIPTOR ? "; a waiting rank polls it" : "");
  }

  /** As {@code --transport} takes it. */
  public String libraryName() {
    return hub.nic.name();
  }

  @Override
  public String name() {
    return lifelines.name();
  }

  @Override
  public byte[] address() {
    return lifelines.address();
  }

  @Override
  public @Nullable Link connect(long peer, byte[] other) throws IOException {
    Link lifeline = lifelines.connect(peer, other);
    return lifeline == null ? null : add(peer, lifeline);
  }

  private LibraryLink add(long peer, Link lifeline) {
    if (freeNumbers.isEmpty()) {
      freeNumbers.addLast(byNumber.size());
      byNumber.add(null);
    }
    int number = freeNumbers.removeLast();
    LibraryLink link =
        new LibraryLink(
            hub, peer, lifeline, new Hello(random.nextLong(), number, hub.nic.protocol(), address));
    byNumber.set(number, link);
    byPeer.put(peer, link);
    return link;
  }

  @Override
  public int poll(TransportListener listener) {
    int work = advance(listener);
    if (work > 0) {
      naps.onWork();
    }
    return work;
  }

  /** Each step may deliver a frame, so the first that does anything is the last. */
  private int advance(TransportListener listener) {
    if (!hub.chores.isEmpty() && doChores(listener)) {
      return 1;
    }
    if (isLibrarysTurn) {
      // Frames that flood the lifelines must starve neither the library nor the timer.
      isLibrarysTurn = false;
      int work = pollLibrary(listener) + runTimers();
      if (work > 0) {
        return work;
      }
    }
    boolean isLook = --pollsUntilLook <= 0;
    if (byPeer.isEmpty() && !isLook) {
      return 0;
    }
    if (isLook) {
      lifelines.attend();
    }
    if ((isLook || hub.listeners > 0) && lifelines.poll(relay.to(listener)) > 0) {
      attend();
      isLibrarysTurn = true;
      hub.hasNewChore = true;
      return 1;
    }
    if (isLook) {
      pollsUntilLook = lifelines.isBlind() ? POLLS_A_LOOK : IDLE_POLLS_A_LOOK;
    }
    int work = pollLibrary(listener);
    if (isLook || (work == 0 && hub.listeners > 0)) {
      work += runTimers() + finishLifelines();
    }
    return work;
  }

  private boolean doChores(TransportListener listener) {
    hub.hasNewChore = false;
    for (int turns = hub.chores.size(); turns > 0; turns--) {
      LibraryLink link = hub.chores.removeFirst();
      if (link.doChores(listener)) {
        if (link.hasEnded()) {
          byPeer.remove(link.peer);
          byNumber.set(link.own.link(), null);
          freeNumbers.addLast(link.own.link());
        }
        hub.hasNewChore = true;
        return true;
      }
    }
    return false;
  }

  private int pollLibrary(TransportListener listener) {
    if (hub.isStopped) {
      return 0;
    }
    int work = 0;
    if (!hub.slots.hasArrivals()) {
      hub.slots.post();
      work = hub.nic.poll();
    }
    Slot slot = hub.slots.takeArrival();
    if (slot == null) {
      return work;
    }
    try {
      int number = slot.payloadBytes() < 0 ? -1 : slot.link();
      LibraryLink link = number >= 0 && number < byNumber.size() ? byNumber.get(number) : null;
      // Anything else is from a stranger, or from a peer that has been given up.
      if (link != null && link.own.token() == slot.token()) {
        link.onMessage(slot, listener);
      }
    } finally {
      hub.slots.recycle(slot);
    }
    return 1;
  }

  private int runTimers() {
    if (hub.nanosUntilDue() > 0) {
      return 0;
    }
    hub.clearTimer();
    long now = hub.now();
    byPeer.values().forEach(link -> link.expire(now));
    return 1;
  }

  /**
   * The end of a lifeline ends its link, so it waits until the library has delivered everything.
   */
  private int finishLifelines() {
    if (!finishing
        || areLifelinesFinishing
        || !byPeer.values().stream().allMatch(LibraryLink::isSettled)) {
      return 0;
    }
    areLifelinesFinishing = true;
    lifelines.finish();
    return 1;
  }

  @Override
  public void attend() {
    pollsUntilLook = 0;
  }

  @Override
  public boolean seemsReady() {
    return false;
  }

  @Override
  public boolean isBlind() {
    return !byPeer.isEmpty();
  }

  @Override
  public int descriptor() {
    return epoll.descriptor();
  }

  @Override
  public long arm() {
    long nanos = lifelines.arm();
    if (hub.isStopped) {
      return hub.hasNewChore && !hub.chores.isEmpty() ? 0 : nanos;
    }
    if (hub.slots.hasArrivals() || (hub.hasNewChore && !hub.chores.isEmpty())) {
      return 0;
    }
    hub.slots.post();
    boolean isRefused = hub.nic.descriptor() != Nic.NO_DESCRIPTOR && !hub.nic.arm();
    boolean isFirstTry = naps.hasWorked();
    long now = hub.now();
    long nap = napFor(naps.length(now), isRefused);
    // A library that goes on refusing must not keep the caller spinning under the lock.
    if (isRefused && isFirstTry) {
      return 0;
    }
    return Math.min(nanos, naps.unlessCovered(now, Math.min(hub.nanosUntilDue(), nap)));
  }

  private long napFor(long usualNanos, boolean isRefused) {
    boolean isBusy = hub.outstanding > 0 || hub.slots.hasUnposted();
    if (hub.nic.descriptor() != Nic.NO_DESCRIPTOR) {
      return isRefused ? Naps.SHORTEST_NANOS : isBusy ? usualNanos : Platform.FOREVER;
    }
    // Polls go on after the last link has ended, since the peer's library may wait for this one in
    // its close.
    return byNumber.isEmpty()
        ? Platform.FOREVER
        : isBusy ? Math.min(usualNanos, Naps.LONGEST_WHILE_SERVING_NANOS) : usualNanos;
  }

  @Override
  public void disarm() {
    lifelines.disarm();
    naps.onWaking();
    attend();
  }

  @Override
  public void seal() {
    lifelines.seal();
  }

  @Override
  public boolean isDrained() {
    return lifelines.isDrained();
  }

  @Override
  public void finish() {
    finishing = true;
    byPeer.values().forEach(LibraryLink::finish);
    attend();
  }

  @Override
  public boolean isFinished() {
    return areLifelinesFinishing && lifelines.isFinished();
  }

  @Override
  public void abandon() {
    if (hub.nic.descriptor() != Nic.NO_DESCRIPTOR) {
      epoll.remove(hub.nic.descriptor());
    }
    hub.isStopped = true;
    hub.nic.stop();
    byPeer.values().forEach(LibraryLink::abandon);
  }

  @Override
  public void close() {
    epoll.close();
    lifelines.close();
    closeLibrary();
  }

  private void closeLibrary() {
    hub.isStopped = true;
    hub.nic.stop();
    hub.registry.close();
    hub.nic.close();
    hub.slots.close();
  }

  /** Stands between the lifelines and the engine. */
  private final class Relay implements TransportListener {
    @SuppressWarnings("NullAway.Init") // Set before each poll.
    private TransportListener engine;

    Relay to(TransportListener listener) {
      engine = listener;
      return this;
    }

    @Override
    public void onLink(long peer, Link lifeline) {
      engine.onLink(peer, add(peer, lifeline));
    }

    @Override
    public void onFrame(long source, int control, long word0, long word1, Span payload) {
      LibraryLink link = Objects.requireNonNull(byPeer.get(source));
      if (control == Link.BETWEEN_TRANSPORTS) {
        link.onWord(word0, word1, payload);
      } else if (link.onFrameOnLine()) {
        engine.onFrame(source, control, word0, word1, payload);
      }
    }

    @Override
    public void onLost(long peer, Loss loss) {
      Objects.requireNonNull(byPeer.get(peer)).onLineLost(loss);
    }

    @Override
    public void onContact() {
      engine.onContact();
    }

    @Override
    public void onCorruption(String what) {
      engine.onCorruption(what);
    }
  }
}

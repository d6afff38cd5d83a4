package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.platform.Sleeper;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Transport;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * An endpoint: tagged messages to and from peers. Any thread may call any method. Calls do not
 * throw for what goes wrong with an operation; the operation ends, and says why.
 */
public final class Engine implements Port, AutoCloseable {
  /** The call returns only when the operation is done. */
  public static final int WAIT = 1;

  /** The send is done only once a receive has matched it. */
  public static final int SYNCHRONOUS = 2;

  /** Nobody will wait for the send, so closing delivers it instead of cancelling it. */
  public static final int DETACHED = 4;

  /** The message has no tag, and matches only a receive or a probe that has this flag too. */
  public static final int UNTAGGED = Frames.UNTAGGED;

  /** No peer may write to the receive's buffer, so a close that runs out of time can abandon it. */
  public static final int UNEXPOSED = 8;

  /**
   * For a receive that is always posted, and the sends to it. The receive is no reason to hear of
   * more unmatched sends, so each of its own clears the way as a remote access does.
   */
  public static final int STANDING = 16;

  private final EngineLock lock;
  private final Gate gate;
  private final Protocol protocol;
  private final Peers peers;
  private final History history;
  private final Contacts contacts;
  private final Progress progress;
  private final Spinning spinning;
  private final ShortPath shortPath;
  private final Waiting waiting;
  private final Closing closing;
  private final Events events;
  private final OneSided oneSided;
  private final Routines routines;
  private final Inspector inspector;
  private boolean closed;

  /**
   * Opens an endpoint, which from then on owns the transports.
   *
   * @param transports in order of preference
   * @param crowded whether the processes on this host outnumber its cores
   */
  public Engine(
      long self,
      List<Transport> transports,
      Settings settings,
      boolean crowded,
      Platform platform,
      Surroundings surroundings)
      throws IOException {
    lock = new EngineLock(platform);
    Sleepers sleepers = new Sleepers(platform, lock, sleeper(transports, platform));
    protocol = new Protocol(sleepers, Budget.of(settings.number(Setting.UNEXPECTED_BUDGET)));
    peers = protocol.peers;
    history = protocol.history;
    contacts =
        new Contacts(
            self, transports, surroundings, protocol, settings.number(Setting.EAGER_LIMIT));
    Dispatcher dispatcher =
        new Dispatcher(protocol, contacts, settings.number(Setting.HEADER_LIMIT));
    progress = new Progress(transports, protocol, contacts, dispatcher);
    spinning =
        new Spinning(
            platform, lock, progress, settings.number(Setting.SPIN_MICROS) * 1000, crowded);
    shortPath = new ShortPath(protocol, dispatcher, spinning);
    lock.lock();
    try {
      waiting = new Waiting(platform, lock, progress, sleepers, spinning);
    } finally {
      lock.unlock();
    }
    gate = new Gate(self, lock, protocol, waiting);
    closing = new Closing(self, transports, protocol, contacts, waiting, platform);
    events = new Events(gate, waiting, protocol);
    oneSided = new OneSided(gate, contacts, protocol, waiting);
    routines = new Routines(gate, contacts, protocol, progress, waiting);
    inspector = new Inspector(platform, gate, protocol, contacts, waiting);
  }

  private static Sleeper sleeper(List<Transport> transports, Platform platform) throws IOException {
    int[] descriptors = new int[transports.size()];
    int count = 0;
    for (Transport transport : transports) {
      Sleeper own = transport.sleeper();
      if (own != null) {
        return own;
      }
      if (transport.descriptor() != Transport.NO_DESCRIPTOR) {
        descriptors[count++] = transport.descriptor();
      }
    }
    try {
      return platform.newSleeper(Arrays.copyOf(descriptors, count));
    } catch (IOException failure) {
      transports.forEach(Transport::close);
      throw failure;
    }
  }

  public Events events() {
    return events;
  }

  public OneSided oneSided() {
    return oneSided;
  }

  public Routines routines() {
    return routines;
  }

  public Inspector inspector() {
    return inspector;
  }

  /** What a peer needs in order to reach this endpoint. */
  public byte[] address() {
    return contacts.ownAddress();
  }

  /**
   * Sends the operation's buffer. Sends to one peer are matched in the order of their calls.
   *
   * @param signature a word for the receiver that plays no part in matching
   * @param flags any of {@link #WAIT}, {@link #SYNCHRONOUS}, {@link #DETACHED} and {@link
   *     #UNTAGGED}
   */
  @Override
  public void send(Operation send, long destination, long tag, long signature, int flags) {
    gate.enter();
    try {

      sendInside(send, destination, tag, signature, flags);
    } finally {
      gate.leave();
    }
  }

  private void sendInside(Operation send, long destination, long tag, long signature, int flags) {
    Peer peer = peers.get(destination);
    boolean waitsForCompany =
        flags == 0 && protocol.sender.shouldWaitForCompany(peer, send.buffer.length());
    boolean mayBeShort =
        (flags & (SYNCHRONOUS | UNTAGGED)) == 0
            && !waitsForCompany
            && gate.admits(Operation.SEND, destination, tag)
            && send.isMet();
    boolean hasLeft = mayBeShort && shortPath.send(send, peer, tag, signature);
    // Only now, while the message is on its way.
    if ((flags & UNTAGGED) == 0) {
      history.add(Operation.SEND, destination, tag, signature);
    }
    if (!hasLeft && gate.begin(send, Operation.SEND, destination, tag, flags)) {
      send.signature = signature;
      send.length = send.buffer.length();
      start(send, waitsForCompany);
    }
  }

  private void start(Operation send, boolean waitsForCompany) {
    int flags = send.flags;
    Peer peer = contacts.open(send.peer);
    if (waitsForCompany && protocol.sender.addToBatch(peer, send)) {
      return;
    }
    if (protocol.sender.lacksCredit(peer, send)) {
      progress.run(Condition.NEVER);
      if (!gate.passesAgain(send)) {
        return;
      }
    }
    protocol.sender.start(peer, send);
    awaitIfAsked(send, flags);
  }

  /**
   * Receives the oldest message whose tag equals this one outside the ignore mask.
   *
   * @param source a peer, or {@code PeerId.ANY}
   * @param flags any of {@link #WAIT}, {@link #UNTAGGED} and {@link #UNEXPOSED}
   */
  @Override
  public void receive(Operation receive, long source, long tag, long ignore, int flags) {
    gate.enter();
    try {
      receiveInside(receive, source, tag, ignore, flags);
    } finally {
      gate.leave();
    }
  }

  private void receiveInside(Operation receive, long source, long tag, long ignore, int flags) {
    if ((flags & UNTAGGED) == 0) {
      history.add(Operation.RECEIVE, source, tag, ignore);
    }
    boolean mayBeShort =
        flags == WAIT && gate.admits(Operation.RECEIVE, source, tag) && receive.isMet();
    if (!(mayBeShort && shortPath.receive(receive, source, tag, ignore))) {
      post(receive, Operation.RECEIVE, source, tag, ignore, flags);
    }
  }

  /**
   * Starts a send and then, unless that has failed at once, waits for a receive. Taking the lock
   * between the two would wait until the frame had reached the other core.
   */
  public void sendThenReceive(
      Operation send,
      long destination,
      long sendTag,
      long signature,
      Operation receive,
      long source,
      long receiveTag) {
    gate.enter();
    try {
      sendInside(send, destination, sendTag, signature, 0);
      if (!send.isMet() || send.failure == null) {
        receiveInside(receive, source, receiveTag, 0, WAIT);
      }
    } finally {
      gate.leave();
    }
  }

  /**
   * Looks for the message that such a receive would take. Without {@link #WAIT}, the operation is
   * cancelled if there is none yet.
   *
   * @param claim whether to take it out of matching, for {@link #receiveClaimed}
   */
  public void probe(Operation probe, long source, long tag, long ignore, boolean claim, int flags) {
    probe(probe, source, tag, ignore, claim, flags, 0);
  }

  /** Without {@link #WAIT}, waits for this long or until the thread is interrupted. */
  public void probe(
      Operation probe,
      long source,
      long tag,
      long ignore,
      boolean claim,
      int flags,
      long timeoutNanos) {
    gate.enter();
    try {
      history.addUnlessRepeated(Operation.PEEK, source, tag, ignore);
      post(probe, claim ? Operation.CLAIM : Operation.PEEK, source, tag, ignore, flags);
      if (!probe.isMet() && !waiting.awaitInterruptibly(probe, timeoutNanos)) {
        protocol.receiver(flags).cancel(probe);
      }
      if ((flags & WAIT) == 0
          && timeoutNanos == 0
          && probe.failure != null
          && gate.isOpen()
          && protocol.broken == null
          && !(gate.hasEmbargo() && probe.failure.callsForRecovery())) {
        // That there will never be one is no error to a loop that drains a peer's messages.
        // A job that outlives deaths and revocations must hear of those.
        probe.failure = null;
        probe.cancelled = true;
      }
    } finally {
      gate.leave();
    }
    if (probe.cancelled) {
      afterFruitlessPoll();
    }
  }

  private void post(Operation operation, int role, long source, long tag, long ignore, int flags) {
    if (gate.begin(operation, role, source, tag, flags)) {
      contacts.watch(source);
      protocol.receiver(flags).post(operation, ignore);
      awaitIfAsked(operation, flags);
    }
  }

  /** Receives a message that a claim found. Each may be received once, with the claim's flags. */
  public void receiveClaimed(Operation receive, Message message, int flags) {
    gate.enter();
    try {
      if (gate.beginMatched(receive, message.sender.id, message.tag, flags)) {
        protocol.receiver(flags).receiveClaimed(message, receive);
        awaitIfAsked(receive, flags);
      }
    } finally {
      gate.leave();
    }
  }

  /** Ends an operation as cancelled, now or soon, unless its message has been matched or sent. */
  @Override
  public void cancel(Operation operation) {
    gate.enter();
    try {
      protocol.cancel(operation);
    } finally {
      gate.leave();
    }
  }

  /** Returns whether the operation was done in time. {@link Platform#FOREVER} never expires. */
  public boolean await(Operation operation, long timeoutNanos) {
    return operation.isDone() || awaitCondition(operation, timeoutNanos);
  }

  /** Returns whether one of the operations, of which there must be some, was done in time. */
  public boolean awaitAny(Operation[] operations, long timeoutNanos) {
    return awaitCondition(new Condition.AnyOf(operations), timeoutNanos);
  }

  /** Waits until all of the operations, of which there must be some, are done. */
  public void awaitAll(Operation[] operations) {
    awaitCondition(new Condition.AllOf(operations), Platform.FOREVER);
  }

  private boolean awaitCondition(Condition condition, long timeoutNanos) {
    gate.enter();
    try {

      if (condition.isMet() || waiting.await(condition, Math.max(0, timeoutNanos))) {
        return true;
      }
      protocol.polls.addFruitless();
      return false;
    } finally {
      gate.leave();
    }
  }

  /** Does the work that can be done without waiting. */
  public void poll() {
    int work;
    gate.enter();
    try {
      work = closed ? 0 : progress.run(Condition.NEVER);
    } finally {
      gate.leave();
    }
    if (work == 0) {
      afterFruitlessPoll();
    }
  }

  private void afterFruitlessPoll() {
    protocol.polls.addFruitless();
    spinning.afterFruitlessPoll();
  }

  /**
   * Closes the endpoint. What has not matched fails, but for detached sends. The rest is finished.
   */
  @Override
  public void close() {
    close(Platform.FOREVER);
  }

  /**
   * Closes, and when time is up fails what is left. Every receive must then be {@link #UNEXPOSED}.
   *
   * @return false if time ran out, so that messages may have been lost
   */
  public boolean close(long timeoutNanos) {
    gate.enter();
    try {
      closing.limit(timeoutNanos);
      if (gate.isOpen()) {
        gate.shut();
        try {
          closing.run();
        } finally {
          closed = true;
        }
      }
      while (!closed) {
        lock.stepAside(1_000_000);
      }
      return !closing.wasLate();
    } finally {
      gate.leave();
    }
  }

  private void awaitIfAsked(Operation operation, int flags) {
    if ((flags & WAIT) != 0 && !operation.isMet()) {
      waiting.await(operation, Platform.FOREVER);
    }
  }
}

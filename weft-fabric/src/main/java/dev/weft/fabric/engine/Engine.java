package dev.weft.fabric.engine;

import dev.weft.fabric.platform.Platform;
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
public final class Engine implements AutoCloseable {
  /** The call returns only when the operation is done. */
  public static final int WAIT = 1;

  /** The send is done only once a receive has matched it. */
  public static final int SYNCHRONOUS = 2;

  /** Nobody will wait for the send, so closing delivers it instead of cancelling it. */
  public static final int DETACHED = 4;

  private enum State {
    OPEN,
    CLOSING,
    CLOSED
  }

  private final long self;
  private final EngineLock lock;
  private final Peers peers;
  private final Sleepers sleepers;
  private final Sender sender;
  private final Receiver receiver;
  private final Progress progress;
  private final Spinning spinning;
  private final ShortPath shortPath;
  private final Waiting waiting;
  private final Closing closing;
  private State state = State.OPEN;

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
    this.self = self;
    lock = new EngineLock(platform);
    sleepers = new Sleepers(platform, lock, platform.newSleeper(descriptors(transports)));
    Budget budget = new Budget(settings.number(Setting.UNEXPECTED_BUDGET));
    peers = new Peers(self, transports, budget.firstAllowance(), surroundings);
    Outbox outbox = new Outbox(peers);
    MessageStore store = new MessageStore(peers, budget, outbox, sleepers);
    Rendezvous rendezvous = store.rendezvous();
    long eagerLimit = settings.number(Setting.EAGER_LIMIT);
    sender = new Sender(peers, outbox, rendezvous, sleepers, eagerLimit);
    receiver = new Receiver(peers, outbox, store, sleepers);
    long headerLimit = settings.number(Setting.HEADER_LIMIT);
    Dispatcher dispatcher =
        new Dispatcher(self, peers, budget, receiver, rendezvous, surroundings, headerLimit);
    progress = new Progress(transports, peers, dispatcher, outbox, sender, rendezvous);
    spinning =
        new Spinning(
            platform, lock, progress, settings.number(Setting.SPIN_MICROS) * 1000, crowded);
    shortPath = new ShortPath(peers, budget, store, receiver, dispatcher, spinning, eagerLimit);
    lock.lock();
    try {
      waiting =
          new Waiting(
              platform,
              lock,
              progress,
              sleepers,
              spinning,
              (thread, crash) ->
                  surroundings.onFault(self, "lost its progress thread to " + crash));
    } finally {
      lock.unlock();
    }
    closing =
        new Closing(
            self, transports, peers, outbox, sender, receiver, rendezvous, sleepers, waiting);
  }

  private static int[] descriptors(List<Transport> transports) {
    int[] descriptors = new int[transports.size()];
    int count = 0;
    for (Transport transport : transports) {
      if (transport.descriptor() != Transport.NO_DESCRIPTOR) {
        descriptors[count++] = transport.descriptor();
      }
    }
    return Arrays.copyOf(descriptors, count);
  }

  /** What a peer needs in order to reach this endpoint. */
  public byte[] address() {
    return peers.ownAddress();
  }

  /**
   * Sends the operation's buffer. Sends to one peer are matched in the order of their calls.
   *
   * @param signature a word for the receiver that plays no part in matching
   * @param flags any of {@link #WAIT}, {@link #SYNCHRONOUS} and {@link #DETACHED}
   */
  public void send(Operation send, long destination, long tag, long signature, int flags) {
    enter();
    try {
      boolean mayBeShort = state == State.OPEN && (flags & SYNCHRONOUS) == 0 && send.isMet();
      if (mayBeShort && shortPath.send(send, destination, tag, signature)) {
        return;
      }
      if (begin(send, Operation.SEND, destination, tag, flags)) {
        send.signature = signature;
        send.length = send.buffer.length();
        Peer peer = peers.get(destination);
        if (sender.lacksCredit(peer, send)) {
          progress.run(Condition.NEVER);
        }
        sender.start(peer, send);
        awaitIfAsked(send, flags);
      }
    } finally {
      leave();
    }
  }

  /**
   * Receives the oldest message whose tag equals this one outside the ignore mask.
   *
   * @param source a peer, or {@code PeerId.ANY}
   * @param flags {@link #WAIT} or 0
   */
  public void receive(Operation receive, long source, long tag, long ignore, int flags) {
    enter();
    try {
      boolean mayBeShort = state == State.OPEN && flags == WAIT && receive.isMet();
      if (!(mayBeShort && shortPath.receive(receive, source, tag, ignore))) {
        post(receive, Operation.RECEIVE, source, tag, ignore, flags);
      }
    } finally {
      leave();
    }
  }

  /**
   * Looks for the message that such a receive would take. Without {@link #WAIT}, the operation is
   * cancelled if there is none yet.
   *
   * @param claim whether to take it out of matching, for {@link #receiveClaimed}
   */
  public void probe(Operation probe, long source, long tag, long ignore, boolean claim, int flags) {
    enter();
    try {
      post(probe, claim ? Operation.CLAIM : Operation.PEEK, source, tag, ignore, flags);
      if (!probe.isMet()) {
        progress.run(probe);
        receiver.cancel(probe);
      }
      if ((flags & WAIT) == 0 && probe.failure != null && state == State.OPEN) {
        // That there will never be one is no error to a loop that drains a peer's messages.
        probe.failure = null;
        probe.cancelled = true;
      }
    } finally {
      leave();
    }
    if (probe.cancelled) {
      spinning.afterFruitlessPoll();
    }
  }

  private void post(Operation operation, int role, long source, long tag, long ignore, int flags) {
    if (begin(operation, role, source, tag, flags)) {
      receiver.post(operation, ignore);
      awaitIfAsked(operation, flags);
    }
  }

  /** Receives a message that a claim found. Each may be received once. */
  public void receiveClaimed(Operation receive, Message message, int flags) {
    enter();
    try {
      if (begin(receive, Operation.RECEIVE, message.sender.id, message.tag, flags)) {
        receiver.receiveClaimed(message, receive);
        awaitIfAsked(receive, flags);
      }
    } finally {
      leave();
    }
  }

  /** Ends an operation as cancelled, now or soon, unless its message has been matched or sent. */
  public void cancel(Operation operation) {
    enter();
    try {
      if (operation.role == Operation.SEND && !operation.isMet()) {
        sender.cancel(operation);
      } else {
        receiver.cancel(operation);
      }
    } finally {
      leave();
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

  private boolean awaitCondition(Condition condition, long timeoutNanos) {
    enter();
    try {
      // Once the engine is closed every operation is done, so this never touches a transport.
      return condition.isMet() || waiting.await(condition, Math.max(0, timeoutNanos));
    } finally {
      leave();
    }
  }

  /** Does the work that can be done without waiting. */
  public void poll() {
    int work;
    enter();
    try {
      work = state == State.CLOSED ? 0 : progress.run(Condition.NEVER);
    } finally {
      leave();
    }
    if (work == 0) {
      spinning.afterFruitlessPoll();
    }
  }

  /**
   * Closes the endpoint. What has not matched fails, but for detached sends. The rest is finished.
   */
  @Override
  public void close() {
    enter();
    try {
      if (state == State.OPEN) {
        state = State.CLOSING;
        closing.run();
        state = State.CLOSED;
      }
      while (state != State.CLOSED) {
        lock.stepAside(1_000_000);
      }
    } finally {
      leave();
    }
  }

  private boolean begin(Operation operation, int role, long peer, long tag, int flags) {
    operation.begin(role, peer, tag, flags);
    if (state == State.OPEN) {
      return true;
    }
    operation.fail(Failure.of(Failure.Kind.CLOSED, self));
    sleepers.complete(operation);
    return false;
  }

  private void awaitIfAsked(Operation operation, int flags) {
    if ((flags & WAIT) != 0 && !operation.isMet()) {
      waiting.await(operation, Platform.FOREVER);
    }
  }

  private void enter() {
    lock.lock();
    sleepers.activity++;
  }

  private void leave() {
    try {
      waiting.rearm();
    } finally {
      lock.unlock();
    }
  }
}
